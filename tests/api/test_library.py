import dataclasses
import json
import pickle
from fractions import Fraction

import nashpy
import numpy as np
import pytest

import cournot

MATRIX = [[-3, 2], [1, -1]]
UNIFORM = {"Row": [0.5, 0.5], "Column": [0.5, 0.5]}


def test_a_game_may_come_in_any_shape(tmp_path):
    spec, array = {"kind": "normal", "matrix": MATRIX}, np.array(MATRIX)
    path = tmp_path / "game.json"
    path.write_text(json.dumps(spec))
    shapes = [
        spec,
        cournot.spec(spec),
        path,
        str(path),
        array,
        array / 1,
        (array, -array),
        nashpy.Game(array),
    ]
    assert {cournot.solve(game).equilibria[0].payoffs["Row"] for game in shapes} == {Fraction(-1, 7)}


def test_answers_are_frozen_and_can_be_pickled():
    answer = cournot.solve("chemin-de-fer")
    with pytest.raises(dataclasses.FrozenInstanceError):
        answer.method = "guess"
    with pytest.raises(TypeError):
        answer.equilibria[0].profile["Punto"]["5"]["draw"] = 1
    with pytest.raises(TypeError):
        answer.report["outcomes"].clear()
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_json_has_numbers_unless_fractions_are_asked_for():
    answer = cournot.solve(MATRIX)
    decimal, fraction = (json.loads(answer.to_json(n))["equilibria"][0] for n in ("decimal", "fraction"))
    assert (decimal["regret"], decimal["payoffs"]["Row"]) == (0, -1 / 7)
    assert (fraction["regret"], fraction["payoffs"]["Row"]) == ("0", "-1/7")


def test_a_payoff_beyond_doubles_is_still_a_json_number():
    assert json.loads(cournot.solve([["1e400"]]).to_json())["equilibria"][0]["payoffs"]["Row"] == 10**400


def test_an_answer_in_decimals_can_be_fed_back():
    profile = json.loads(cournot.solve([[1, 0, 0], [0, 1, 0], [0, 0, 1]]).to_json())["equilibria"][0][
        "profile"
    ]
    answer = cournot.evaluate([[1, 0, 0], [0, 1, 0], [0, 0, 1]], profile)
    assert answer.regrets == {"Row": 0, "Column": 0}
    assert "rescaled" in answer.warnings[0]


def test_a_time_limit_stops_the_work():
    with pytest.raises(cournot.OutOfTimeError):
        cournot.simulate("chemin-de-fer", rounds=10**12, time_limit=0.05)


def test_a_sweep_runs_its_grid_with_the_last_key_fastest():
    answer = cournot.sweep(MATRIX, {"matrix.0.0": [-3, 5], "matrix.1.1": [-1, "0"]})
    assert [tuple(point.set.values()) for point in answer.points] == [(-3, -1), (-3, "0"), (5, -1), (5, "0")]
    assert answer.changes == {"Row": ("2", "2", "1", "1")}
    assert answer.margins == {"Row": (0, 0, 3, 2)}


def test_a_sweep_marks_the_points_that_lack_an_information_set():
    vary = {"punto_chooses_on": [[5], [4, 5], []], "commission": [0]}
    answer = cournot.sweep("chemin-de-fer", vary, player="Banco", infosets=["3|9", "6|stand"])
    assert answer.changes == {"3|9": ("draw", "draw", "stand")}
    assert cournot.sweep("chemin-de-fer", vary, infosets=["4"]).changes == {}


@pytest.mark.parametrize(
    ("verb", "options", "words"),
    [
        ("solve", {"numbres": "fraction"}, 'did you mean "numbers"'),
        ("solve", {"matrix": MATRIX}, "belongs in the game"),
        ("solve", {"concept": "nahs"}, 'did you mean "nash"'),
        ("solve", {"time_limit": -1}, "/time_limit: expected a positive"),
        ("evaluate", {}, '"profile" is required'),
        ("evaluate", {"profile": {"Row": "1"}}, 'no strategy is given for "Column"'),
        ("evaluate", {"profile": {**UNIFORM, "Punto": "1"}}, '/profile/Punto: unknown player "Punto"'),
        ("evaluate", {"profile": {**UNIFORM, "Row": {"up": 1}}}, '/profile/Row/up: unknown action "up"'),
        (
            "evaluate",
            {"profile": {**UNIFORM, "Row": {"1": 0.5}}},
            "/profile/Row: the probabilities sum to 0.5",
        ),
        ("best_response", {"profile": UNIFORM}, "say who replies"),
        ("reaction", {"player": "Row", "path": [UNIFORM]}, "/path: expected a list of two or more"),
        ("advise", {"at": "nowhere"}, "/at: unknown information set"),
        ("simulate", {"rounds": 0}, "/rounds: expected a whole number from 2"),
        ("sweep", {"vary": {"decks": [1]}}, '/vary: with "decks" = 1: /decks: unknown key'),
        ("sweep", {"vary": {"matrix.0.0": [1]}, "infosets": ["x"]}, "/infosets/0: unknown information set"),
        ("sweep", {"vary": {"matrix.0.0": range(200), "matrix.0.1": range(200)}}, "40,000 points is over"),
    ],
)
def test_a_bad_option_names_its_cause_and_place(verb, options, words):
    with pytest.raises(cournot.InputError, match=words):
        getattr(cournot, verb)(MATRIX, **options)


def test_one_line_of_json_is_a_game_and_not_a_path():
    assert cournot.solve('{"kind": "chicken"}') == cournot.solve("chicken")
    assert (
        cournot.solve('{"kind": "normal", "matrix": [[0.5, 2], [3, 0]]}').equilibria[0].payoffs["Row"] * 3
        == 4
    )
    with pytest.raises(cournot.InputError, match=r"line 1, column 3.*square brackets for tuples"):
        cournot.solve(b"[[(3, 3), (0, 5)], [(5, 0), (1, 1)]]")
    with pytest.raises(cournot.InputError, match="a table goes in"):
        cournot.solve(b"[[1, 2], [3, 0]]")


def test_a_number_names_an_action_unless_it_could_be_a_position():
    game = {"kind": "normal", "matrix": [[1, 2], [3, 4]], "actions": [[10, 20], [0.5, 1.5]]}
    assert cournot.evaluate(game, profile={"Row": 20, "Column": 0.5}).payoffs["Row"] == 3
    with pytest.raises(cournot.InputError, match="or the name of one"):
        cournot.evaluate(game, profile={"Row": 0, "Column": 0.5})
    with pytest.raises(
        cournot.InputError, match='position or a name; for the action of that name, write "1"'
    ):
        cournot.evaluate(game | {"actions": [[1, 2], [1, 2]]}, profile={"Row": 1, "Column": "2"})

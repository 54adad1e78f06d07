from fractions import Fraction

import pytest

import cournot

ENTRY = {
    "kind": "extensive",
    "players": ["A"],
    "root": {
        "chance": {"x": "1/2", "y": "1/3", "z": "1/6"},
        "moves": {k: {"payoffs": [v]} for k, v in zip("xyz", (1, 3, 9), strict=True)},
    },
}


def values(written):
    return [point.set["crash"] for point in cournot.sweep("chicken", {"crash": written}).points]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1..3", [1, 2, 3]),
        ("3..1", [3, 2, 1]),
        ("-1..0:0.5", [-1, Fraction(-1, 2), 0]),
        ("0..1:2/5", [0, Fraction(2, 5), Fraction(4, 5)]),
        ("0%..10%:5%", [0, Fraction(1, 20), Fraction(1, 10)]),
        (["1..2", 6], [1, 2, 6]),
    ],
)
def test_a_range_stands_for_its_exact_values(written, meant):
    assert values(written) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("0..0.5", "needs a step"),
        ("0..1:0", "needs a step"),
        ("0...5", "ambiguous"),
        ("0..x", "not a number"),
        ("0..1:1e-9", "over the limit"),
    ],
)
def test_a_doubtful_range_is_refused(written, cause):
    with pytest.raises(cournot.InputError, match=f"/vary/crash: .*{cause}"):
        values(written)


def test_all_lists_each_points_equilibria():
    points = cournot.sweep("chicken", {"crash": ["1/2", 2]}, all=True).points
    assert [(len(point.equilibria), point.complete) for point in points] == [(1, True), (3, True)]
    assert points[1].payoffs == points[1].equilibria[0].payoffs
    table = cournot.sweep("chicken", {"crash": ["1/2", 2]}, all=True, format="csv")
    assert sum(line.startswith("2,") for line in table.splitlines()) == 3


def test_changes_are_listed_for_every_player_unless_one_is_named():
    vary = {"temptation": [2, 5], "sucker": [2]}
    answer = cournot.sweep("prisoners-dilemma", vary | {"punishment": [1, 3]})
    assert list(answer.by_player) == ["Row", "Column"]
    assert answer.by_player["Row"].changes == answer.changes
    assert answer.by_player["Column"].changes["Column"][::3] == ("cooperate", "defect")
    assert list(cournot.sweep("prisoners-dilemma", vary, player="Column").by_player) == ["Column"]


def test_the_other_chances_of_a_node_make_room_in_proportion():
    points = cournot.sweep(ENTRY, {"root.chance.x": [0, 1]}).points
    assert [point.payoffs["A"] for point in points] == [5, 1]


def test_one_item_of_a_list_keeps_the_defaults_others():
    spec = cournot.spec("leduc-poker").varied({"bets.0": 3})
    assert spec.bets == (3, 4)


@pytest.mark.parametrize("every", [False, True])
def test_a_point_may_have_no_equilibrium(every):
    text = """
def game(tie=0):
    a, b = choose("A", range(3)), choose("B", range(3))
    return {"A": [tie, 1, -1][(a - b) % 3], "B": [tie, 1, -1][(b - a) % 3]}
"""
    answer = cournot.sweep({"kind": "rules", "text": text}, {"tie": ["1/2", -1, 2]}, concept="ess", all=every)
    none, mixed, pure = answer.points
    assert (none.equilibria, none.complete, none.payoffs, none.regret) == ((), True, {}, None)
    assert (mixed.payoffs["A"], pure.payoffs["A"]) == (Fraction(-1, 3), 2)


def test_the_tables_say_where_there_is_no_equilibrium(command):
    assert (
        "has no equilibrium" in command("sweep", "rock-paper-scissors", "--vary", "concept=ess,nash").stdout
    )
    assert "proven that there is none" in command("solve", "rock-paper-scissors", "--concept", "ess").stdout


@pytest.mark.parametrize("name", ["0.5", 0.5, "St. Louis"])
def test_a_varied_key_may_pass_through_a_name_with_a_dot(name):
    root = {"chance": {name: "1/2", "0": "1/2"}, "moves": {name: {"payoffs": [4]}, "0": {"payoffs": [0]}}}
    game = ENTRY | {"root": root}
    points = cournot.sweep(game, {f"root.chance.{name}": ["1/4"], f"root.moves.{name}.payoffs.0": [8]}).points
    assert points[0].payoffs["A"] == 2
    assert cournot.regimes(game, f"root.chance.{name}", 0, 1).at(Fraction(3, 4))["payoffs"]["A"] == 3


def test_a_files_payoff_must_be_converted_before_it_is_varied():
    with pytest.raises(cournot.InputError, match="convert it to JSON first"):
        cournot.sweep("3,-1\n-2,1", {"matrix.0.0": [1]})

"""A row for each profile, in files and in frames, and the tables that pandas pivots from such rows."""

import io
from fractions import Fraction
from itertools import product

import pandas as pd
import pytest

import cournot
from tests.games.formats.samples import built, matrices, refusal

COLUMNS = ["row", "col", "row_payoff", "col_payoff"]
LONG = pd.DataFrame([["C", "C", 3, 4], ["D", "C", 5, 0], ["C", "D", 0, 6], ["D", "D", 1, 2]], columns=COLUMNS)
SWAPPED = LONG[["row", "col", "col_payoff", "row_payoff"]]
NUMBERED = LONG.assign(row=[1, 2, 1, 2], col=[10, 10, 20, 20])
PAYOFFS = [[[3, 0], [5, 1]], [[4, 6], [0, 2]]]


def three_players(actions):
    """Each player gains by taking the second action, and no two payoffs of a player are equal."""
    rows = [
        [actions[a], actions[b], actions[c], 4 * c + 2 * a + b, 4 * a + 2 * b + c + 0.5, 40 * b + 2 * c + a]
        for b, c, a in product((0, 1), repeat=3)
    ]
    return pd.DataFrame(rows, columns=["a1", "a2", "a3", "u3", "u1", "u2"])


def saved(frame, **options):
    return frame.to_csv(**{"index": False, **options}).encode()


@pytest.mark.parametrize(
    "source",
    [
        LONG,
        SWAPPED,
        NUMBERED,
        NUMBERED.iloc[[0, 2, 1, 3]],
        pd.read_csv(io.StringIO(NUMBERED.to_csv())),
        LONG.set_index(["row", "col"]),
        LONG.pivot(index="row", columns="col"),
        LONG.pivot_table(index="row", columns="col"),
        saved(SWAPPED),
    ],
)
def test_each_player_gets_the_column_that_bears_the_name(source):
    game = built(source)
    assert (game.players, matrices(game)) == (("row", "col"), PAYOFFS)
    assert '"row" gets "row_payoff" and "col" gets "col_payoff"' in game.warnings[0]


def test_one_column_of_payoffs_is_the_first_players_in_a_zero_sum_game():
    game = built(NUMBERED.iloc[:, :3])
    assert matrices(game) == [PAYOFFS[0], [[-3, 0], [-5, -1]]]
    assert "zero-sum" in game.warnings[0]


@pytest.mark.parametrize("actions", ["CD", (0, 1)])
@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame.copy,
        saved,
        lambda frame: saved(frame, index=True),
        lambda frame: saved(frame, sep=";", decimal=","),
    ],
)
def test_three_players(actions, form):
    source = form(three_players(actions))
    [found] = cournot.solve(source, all=True).equilibria
    assert found.payoffs == {"a1": Fraction(15, 2), "a2": 43, "a3": 7}
    profile = {"a1": str(actions[1]), "a2": str(actions[0]), "a3": str(actions[0])}
    assert cournot.evaluate(source, profile).payoffs == {"a1": Fraction(9, 2), "a2": 1, "a3": 2}


def test_a_missing_profile_and_a_bad_payoff_are_named():
    for form in (pd.DataFrame.copy, saved):
        assert '"D" against "D" against "D" has no rows' in refusal(form(three_players("CD")[:-1]))
        assert "has no rows" in built(form(three_players((0, 1))[:-1])).warnings[0]
    for cell in (b"x", b"1/0"):
        assert "line 3, column 5" in refusal(saved(three_players("CD")).replace(b"4.5", cell))


def test_an_ordinary_frame_stays_a_table():
    plans = pd.MultiIndex.from_product([["a", "b"], ["c", "d"]])
    for frame in (NUMBERED.iloc[:, ::-1], pd.DataFrame(NUMBERED.to_numpy()[:, 2:], plans, ["L", "R"])):
        game = built(frame)
        assert (matrices(game)[0], list(game.warnings)) == (frame.to_numpy().tolist(), [])


@pytest.mark.parametrize("form", [pd.DataFrame.copy, saved])
@pytest.mark.parametrize(("count", "names"), [(2, "LMR"), (2, "LMRS"), (3, "LMRSTU")])
def test_a_small_matrix_may_hold_every_profile_by_chance(form, count, names):
    rows = [[*own, *[own[0] - 2 * own[1]] * (len(names) - count)] for own in product((0, 1), repeat=count)]
    frame = pd.DataFrame(rows, columns=list(names))
    game = built(form(frame))
    assert matrices(game)[0] == rows
    assert f'put the word payoff in the heading "{names[-1]}"' in game.warnings[0]
    assert built(form(frame.rename(columns={names[-1]: "payoff"}))).players == tuple(names[:count])


def test_a_named_index_may_list_one_players_plans():
    plans = pd.MultiIndex.from_product([["bet", "check"]] * 2, names=["high", "low"])
    rows = [[1, 2], [3, 0], [0, 4], [2, 2]]
    assert matrices(built(pd.DataFrame(rows, plans, ["call", "fold"])))[0] == rows


@pytest.mark.parametrize("summary", ["mean", "sum"])
def test_the_margins_of_a_pivot_table(summary):
    frame = LONG.pivot_table(index="row", columns="col", values="row_payoff", margins=True, aggfunc=summary)
    assert [warning[:17] for warning in built(frame).warnings] == ['The row "All" was', 'The column "All" ']
    assert matrices(built(frame.to_csv().encode()))[0] == PAYOFFS[0]


def test_one_column_of_pairs():
    for pairs in ([(3, 4), (5, 0), (0, 6), (1, 2)], ["3, 4", "5, 0", "0, 6", "1, 2"]):
        assert matrices(built(LONG[["row", "col"]].assign(payoffs=pairs))) == PAYOFFS

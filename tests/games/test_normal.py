"""Tables given as arrays: pairs, blank diagonals, and payoffs with rounding error."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import cournot
from tests.games.formats.samples import built, matrices

DILEMMA = [[[3, 3], [0, 5]], [[5, 0], [1, 1]]]
NOISY = 0.1 + 0.2


def normal(**keys):
    return cournot.spec({"kind": "normal", **keys}).build()


def duopoly(points):
    own, other = np.meshgrid(*[np.linspace(0, 1, points)] * 2, indexing="ij")
    return own * (1 - own - other), other * (1 - own - other)


@pytest.mark.parametrize(
    "pairs",
    [DILEMMA, np.array(DILEMMA), [["3,3", "(0, 5)"], ["5; 0", (1, 1)]], pd.DataFrame(DILEMMA)],
    ids=["lists", "array", "text", "frame"],
)
def test_pairs_give_the_row_players_payoff_first(pairs):
    game = normal(pairs=pairs)
    assert (matrices(game), game.warnings) == ([[[3, 0], [5, 1]], [[3, 5], [0, 1]]], ())


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"matrix": DILEMMA}, '/matrix/0/0: .* under "pairs"'),
        ({"payoffs": [*DILEMMA, DILEMMA[0]]}, '/payoffs: .* under "pairs"'),
        ({"payoffs": [[[1, 2]] * 3] * 2, "actions": ["a,b", "x,y,z"]}, 'under "pairs"'),
        ({"pairs": [[[1, 2], 3]]}, "/pairs/0/1: expected a pair"),
        ({"pairs": [[[1, 2], [3, "x"]]]}, "/pairs/0/1/1: .* not a number"),
        ({"pairs": [[[1, 2]], []]}, "/pairs/1: the table is ragged"),
        ({"pairs": 3}, "expected a list of rows"),
        ({"pairs": DILEMMA, "payoffs": DILEMMA}, "give one of"),
        ({"matrix": [[None, 3], [4, None]]}, "do not imply"),
    ],
)
def test_an_error_says_where_pairs_go(keys, cause):
    with pytest.raises(cournot.InputError, match=cause):
        normal(**keys)


@pytest.mark.parametrize(
    "pairs", [DILEMMA, [[[3, 2], [0, 0]], [[0, 0], [2, 3]]], [[[2, -2], [-1, 1]], [[0, 0], [3, -3]]]]
)
def test_a_familiar_table_of_pairs_under_payoffs_gets_a_warning(pairs):
    assert '"pairs"' in normal(payoffs=pairs).warnings[0]
    assert not normal(payoffs=np.moveaxis(np.array(pairs), 2, 0)).warnings


@pytest.mark.parametrize("kind", [list, lambda rows: np.array(rows, float), pd.DataFrame])
def test_a_blank_diagonal_is_filled_in_an_array(kind):
    game = normal(matrix=kind([[None, 40, 65], [60, None, 45], [35, 55, None]]))
    assert matrices(game)[0] == [[50, 40, 65], [60, 50, 45], [35, 55, 50]]
    assert "filled with 50" in game.warnings[0]


@pytest.mark.parametrize("names", [[Fraction(1, 3), Fraction(2)], np.arange(2), np.linspace(0, 1, 2)])
def test_numbers_of_any_type_can_name_actions(names):
    game = normal(matrix=[[1, 5], [3, 4]], actions=[names, names])
    assert game.form.actions == (tuple(map(str, names)),) * 2


def test_ties_that_rounding_broke_are_reported_and_can_be_restored():
    game = {"kind": "normal", "payoffs": duopoly(4)}
    assert '"round" to 9' in cournot.solve(game, all=True).warnings[0]
    exact = [[i * (3 - i - j) for j in range(4)] for i in range(4)]
    meant = cournot.solve((exact, np.transpose(exact)), all=True)
    mended = cournot.solve(game | {"round": 9}, all=True)
    assert [own.profile for own in mended.equilibria] == [own.profile for own in meant.equilibria]
    assert (len(meant.equilibria), mended.warnings) == (3, ())


@pytest.mark.parametrize(
    ("matrix", "warns"),
    [
        pytest.param([[0.3, 1], [NOISY, 0]], True, id="best reply"),
        pytest.param([[0.3, NOISY], [1, 0]], True, id="the column player's"),
        pytest.param([[0.3, 0.3, 9], [NOISY, 0.3, 8], [1, -1, 7], [-1, 1, 6]], True, id="tied twice"),
        pytest.param([[0.3, 2], [1, NOISY]], False, id="never compared"),
        pytest.param([[0.3, 2], [NOISY, 1], [5, 6]], False, id="dominated"),
        pytest.param([[10**18, 1], [10**18 + 1, 0]], False, id="integers"),
        pytest.param([[1e-20, 4e-20], [3e-20, 2e-20]], False, id="tiny"),
        pytest.param([[1 / 3, -1e18], [0.5, 2]], False, id="penalty"),
    ],
)
def test_only_a_near_tie_that_can_matter_is_reported(matrix, warns):
    assert bool(normal(matrix=matrix).warnings) == warns


def test_near_ties_are_found_in_large_tables_in_files_and_for_any_player():
    assert normal(payoffs=duopoly(40)).warnings
    assert not normal(matrix=np.random.default_rng(1).random((40, 40))).warnings
    payoffs = np.random.default_rng(2).random((3, 8, 8, 8)) / 4
    payoffs[1, 2, 3:5, 6] = 0.3, NOISY
    assert '"Player 2"' in normal(payoffs=payoffs).warnings[0]
    text = f"0.3,1\n{NOISY},0"
    assert "rounding" in built(text).warnings[0]
    assert matrices(built(text, round=9))[0] == [[Fraction(3, 10), 1], [Fraction(3, 10), 0]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("extremes", [(1e300, 1e-300), (1.7e308, -1.7e308), (5e-324, 1)])
def test_near_ties_are_found_beside_payoffs_of_any_size(extremes):
    matrix = np.random.default_rng(1).random((21, 21)) / 4
    matrix[0, :2] = extremes
    assert not normal(matrix=matrix).warnings
    matrix[3:5, 6] = 0.3, NOISY
    assert "0.30000000000000004" in normal(matrix=matrix).warnings[0]


def test_an_array_rounds_as_its_decimals_do():
    array = np.random.default_rng(3).integers(-9999, 9999, (30, 30)) / 1000
    array[0, :3] = 2.675, -1.005, 0.004999999999999999
    found = matrices(normal(matrix=array, round=2))
    assert found == matrices(normal(matrix=array.tolist(), round=2))
    assert found[0][0][:3] == [Fraction("2.68"), Fraction("-1.01"), 0]

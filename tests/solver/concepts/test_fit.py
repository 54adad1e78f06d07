"""The logit fit, against the likelihood of equilibria that `solve` finds at given values of λ."""

import json
import math
import random

import openpyxl
import pytest

import cournot
from tests.plain import random_table, random_tree

OCHS = [[1.1141, 0], [0, 0.2785]], [[0, 1.1141], [1.1141, 0]]
COUNTS = {"Row": {"1": 67, "2": 61}, "Column": {"1": 47, "2": 81}}


def leaves(data):
    return [leaf for own in data.values() for leaf in leaves(own)] if hasattr(data, "values") else [data]


def scaled(data, change):
    return {key: scaled(own, change) for key, own in data.items()} if hasattr(data, "items") else change(data)


def likelihood(counts, profile):
    return sum(n * math.log(max(p, 1e-300)) for n, p in zip(leaves(counts), leaves(profile), strict=True))


def logit(game, rationality):
    return cournot.solve(game, concept="qre", lambda_=rationality).equilibria[0].profile


def test_one_choice_has_the_textbook_estimate_and_error():
    found = cournot.fit({"kind": "normal", "payoffs": [[2, 0]], "players": ["P"]}, {"P": [75, 25]})
    assert found.lambda_ == pytest.approx(math.log(3) / 2, rel=1e-9)
    assert found.standard_error == pytest.approx(1 / (2 * math.sqrt(100 * 0.75 * 0.25)), rel=1e-5)
    assert (found.boundary, found.warnings) == (None, ())


def test_ochss_data_give_gambits_estimate_and_the_error_is_the_curvature():
    counts = {"Row": {"1": 67.456, "2": 60.544}, "Column": {"1": 46.848, "2": 81.152}}
    found = cournot.fit(OCHS, counts)
    assert (found.lambda_, found.log_likelihood) == pytest.approx((1.8456097537, -174.7645319109), rel=1e-7)
    low, high = (likelihood(counts, logit(OCHS, found.lambda_ + step)) for step in (-0.01, 0.01))
    assert found.standard_error == pytest.approx(
        0.01 / math.sqrt(2 * found.log_likelihood - low - high), rel=1e-3
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_point_of_the_branch_is_likelier(seed):
    rng = random.Random(seed)
    shape = rng.choice([(3, 3), (2, 4), (2, 2, 2)])
    game = random_tree(rng, depth=3, top=9) if seed % 2 else tuple(random_table(rng, (len(shape), *shape), 9))
    counts = scaled(logit(game, rng.random()), lambda p: round(40 * p) + rng.randint(0, 9))
    found = cournot.fit(game, counts)
    assert found.log_likelihood == pytest.approx(likelihood(counts, found.profile))
    for point in cournot.solve(game, concept="qre", all=True, lambda_=100).equilibria:
        assert likelihood(counts, point.profile) <= found.log_likelihood + 1e-6


def test_the_lambda_behind_the_counts_of_a_tree_is_recovered():
    counts = scaled(logit("kuhn-poker", 2.5), lambda p: 1000 * p)
    assert cournot.fit("kuhn-poker", counts).lambda_ == pytest.approx(2.5, rel=1e-7)


@pytest.mark.parametrize(
    ("game", "counts", "boundary", "words"),
    [
        ("prisoners-dilemma", [30, 10], "zero", "The best λ is 0"),
        ("prisoners-dilemma", [0, 10], "infinity", "no finite estimate"),
        ("matching-pennies", [30, 10], "zero", "Every λ fits"),
    ],
)
def test_an_estimate_at_an_end_says_so(game, counts, boundary, words):
    found = cournot.fit(game, {"Row": counts})
    assert (found.boundary, found.standard_error) == (boundary, None)
    assert (found.lambda_ == 0) is (boundary == "zero")
    assert words in found.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "player,action,count\nRow,1,67\nRow,2,61\nColumn,1,47\nColumn,2,81\n",
        "\ufeffSession;Player;Action;N\r\na;row;1;60\r\nb;row;1;7\r\na;row;2;61\r\na;column;1;47\r\na;column;2;81",
        "Row,Column,count\n1,1,47\n1,2,20\n2,2,61\n",
        "Row,Column\n" + "1,1\n" * 47 + "1,2\n" * 20 + "2,2\n" * 61,
    ],
    ids=["long", "saved", "cells", "rounds"],
)
def test_rows_give_the_same_fit(text):
    assert cournot.fit(OCHS, text) == cournot.fit(OCHS, COUNTS)


def test_a_workbook_of_rounds_needs_no_numbers(command, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Row", "Column"], ["cooperate", "defect"], ["defect", "defect"]]:
        book.active.append(row)
    book.save(tmp_path / "rounds.xlsx")
    done = command("fit", "prisoners-dilemma", "--counts", tmp_path / "rounds.xlsx", "--json")
    expected = cournot.fit("prisoners-dilemma", {"Row": [1, 1], "Column": [0, 2]})
    assert json.loads(done.stdout)["lambda"] == pytest.approx(expected.lambda_)


def test_frames_give_the_same_fit():
    pd = pytest.importorskip("pandas")
    rounds = pd.DataFrame([(1, 1)] * 47 + [(1, 2)] * 20 + [(2, 2)] * 61, columns=["Row", "Column"])
    cells = rounds.value_counts().to_frame()
    for counts in (rounds, cells, {name: rounds[name].value_counts() for name in rounds}):
        assert cournot.fit(OCHS, counts) == cournot.fit(OCHS, COUNTS)


@pytest.mark.parametrize(
    ("game", "counts", "message"),
    [
        (OCHS, {"Row": [1, -1]}, "/counts/Row/2: a count runs from 0"),
        (OCHS, {"Row": [1, 2, 3]}, "the counts of 2 actions"),
        (OCHS, {"Row": [0, 0]}, "no observations"),
        (OCHS, "player,action,count\nRow,1,5\nRow,3,5", 'line 3: unknown action "3"'),
        (OCHS, "player,action,count\nRow,1,1,200", "line 2: there are 4 cells, but only 3 headings"),
        (OCHS, "Row,Column\n1,2\n1,", 'line 3: the cell under "Column" is empty'),
        (OCHS, "counts.csv", "the text of a CSV file, not its name"),
        (OCHS, "who,what\nRow,1", 'the columns are "who", "what"'),
        ("kuhn-poker", "player,action\nFirst,bet", 'name one in "infoset"'),
        ("three-card-poker", {}, "needs a table or a tree"),
    ],
)
def test_bad_counts_name_their_place(game, counts, message):
    with pytest.raises(cournot.InputError, match=message):
        cournot.fit(game, counts)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ("player,action,times\nRow,1,67\nRow,2,61\n", 'If "times" holds the counts'),
        ("session,Row,Column,Freq\n1,1,1,67\n2,1,1,61\n", 'If "Freq" holds the counts'),
        ("Row,Colunm\n1,1\n1,2\n2,2\n", 'No column is named "Column"'),
        ({"Row": [0.6, 0.4]}, "look like shares"),
    ],
)
def test_counts_that_may_be_misread_get_a_warning(counts, words):
    assert words in cournot.fit(OCHS, counts).warnings[0]


def test_other_numbers_beside_single_observations_get_no_warning():
    assert not cournot.fit(
        OCHS, "age,Row,Column\n" + "20,1,1\n" * 47 + "21,1,2\n" * 20 + "22,2,2\n" * 61
    ).warnings


def test_a_country_and_a_trial_are_no_counts():
    for counts in ("country,Row,Column\n1,1,1\n2,1,1\n2,2,2\n", "trial,Row,Column\n1,1,1\n2,1,2\n3,2,2\n"):
        assert "counted once" not in " ".join(cournot.fit(OCHS, counts).warnings)

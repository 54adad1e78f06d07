"""Rules that are valid Python, but would be read as another game than their author means."""

from fractions import Fraction

import pytest

import cournot
from cournot.games.rules.language.slips import slips_in
from cournot.games.rules.language.source import Source

CHOICE = 'x = choose("A", ["Cooperate", "Defect"])'


def game(*lines, payoff="0", parameters="n=2"):
    body = "".join(f"    {line}\n" for line in lines)
    return f'def game({parameters}):\n{body}    return {{"A": {payoff}}}\n'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('choose("A", [0, 1], public="B")', "public is True or False"),
        ('choose("A", [0, 1], public=["B"])', "show(choice, to=player)"),
        ('choose("A", "left", "right")', "The options go in one list"),
        ('choose("A", "left, right")', "each character of"),
        ('chance("heads tails")', "each character of"),
        ('deck("J,Q,K")', "each character of"),
        ("chance(0.3)", 'chance({"high": p, "low": 1 - p})'),
        ('chance(["h", "l"], [0.3, 0.7])', 'chance({"high": p, "low": 1 - p})'),
        ('chance(["h", "l"], p=[0.3, 0.7])', 'chance({"high": p, "low": 1 - p})'),
        ("chance({1: 1, n: 1, 2: 1})", "2 comes twice in this mapping"),
        ("chance({n: 0.5, 2: 0.5})", "2 comes twice in this mapping"),
        ("deck({n: 4, 2: 4})", "2 comes twice in this mapping"),
        ('chance({choose("A", [0, 1]): 1, 1: 2})', "This happens after A chooses 1"),
        ('choose("Nature", ["h", "l"])', "or draw at random with chance"),
        ("show(0, 1)", "write show((a, b))"),
        ("0.9 ^ n", "for a power, write **"),
    ],
)
def test_a_slip_is_refused_with_its_mend(line, words):
    with pytest.raises(cournot.InputError) as raised:
        cournot.solve(game(line))
    assert raised.value.line == 2
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("text", "payoff", "words"),
    [
        (game(payoff="n^2 + 1"), 1, "Line 2 uses ^"),
        (game(CHOICE, payoff='x == "defect"'), 0, 'Line 3 compares with "defect"'),
        (game('"To defect or not."', CHOICE, payoff='x != "defect"'), 1, "Line 4 compares"),
        (game(CHOICE, payoff='x in ("Coperate", "Defect")'), 1, 'Did you mean "Cooperate"?'),
        (game(CHOICE, payoff='(x, 1) == ("Deffect", 1)'), 0, 'Did you mean "Defect"?'),
        (game('u = {("C", "D"): 1, ("C", "D"): 5}', payoff='u["C", "D"]'), 5, "Line 2 repeats a key"),
        (game(payoff="chance([(0, 0.3), (1, 0.7)])[0]"), Fraction(1, 2), "with the same probability"),
    ],
)
def test_a_likely_slip_keeps_its_meaning_and_gets_a_warning(text, payoff, words):
    answer = cournot.solve(text)
    [warning] = answer.warnings
    assert answer.equilibria[0].payoffs["A"] == payoff
    assert words in warning


@pytest.mark.parametrize(
    "text",
    [
        game(payoff="(n ^ 1) + (n ^ n)"),
        game(CHOICE, payoff='x.lower() == "defect"'),
        game(CHOICE, "y = x.lower()", payoff='y == "defect"'),
        game('h = choose("A", ["pp", "pb"])', 'h += choose("A", "pb")', payoff='h in ("pbp", "pbb")'),
        game('h = choose("A", ["check", "bet"]) + choose("A", "cf")', payoff='h == "checkf"'),
        game('choose("A", ["share", "keep"])', payoff='rule == "shared"', parameters='rule="winner"'),
        game(CHOICE, payoff='"Defec" in x'),
        game('x = choose("A", "High high".split())', payoff='x == "high"'),
        game('x = choose("A", [f"bid {i}" for i in range(n)] + ["bid 9"])', payoff='x == "bid 1"'),
        game(payoff='rule == "asymmetric"', parameters='rule="symmetric"'),
        game('paid = {"A": 0, "B": 0, choose("A", "AB"): 1}', payoff='paid["A"]'),
        game("cards = [1, 1, 2]", payoff="chance({card: cards.count(card) for card in cards})"),
        game(payoff='chance([(0, 0.5), (1, 0.5)])[0] + choose("A", [0, 1], public=n > 1)'),
    ],
)
def test_what_is_meant_gets_no_warning(text):
    assert not cournot.solve(text).warnings


def test_the_library_has_no_slips():
    assert [slip for text in cournot.library().values() for slip in slips_in(Source(text))] == []


def test_many_players_get_the_warnings_too():
    text = """
def game():
    helps = [choose(i, ["Help", "wait"]) == "help" for i in range(20)]
    return {i: chance({0: 1, 4: 1}) * any(helps) - own for i, own in enumerate(helps)}
"""
    assert 'Did you mean "Help"?' in cournot.solve(text).warnings[0]

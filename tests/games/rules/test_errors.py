"""Errors give the place, the path and the mend; rules beyond a limit are refused."""

import pytest

import cournot
from cournot.games.rules import limits


def error_of(text, **keys):
    with pytest.raises(cournot.InputError) as raised:
        cournot.solve({"kind": "rules", "text": text, **keys})
    return raised.value


def game(*lines):
    return "def game(n=2):\n" + "".join(f"    {line}\n" for line in lines)


CHOICE = 'x = choose("A", [0, 1])'
END = 'return {"A": 0}'


@pytest.mark.parametrize(
    ("lines", "line", "column", "words"),
    [
        (["price = 1", 'return {"é": prise}'], 3, 18, 'unknown name "prise"; did you mean "price"?'),
        ([CHOICE, "if x:", "    " + END], 3, 5, "without payoffs; end every path with them"),
        (
            [CHOICE, 'return {"B": 1} if x else {"A": 1}'],
            3,
            5,
            'pays "B", but line 3 pays "A" after A chooses 0',
        ),
        (['return {"Al": choose("al", [1])}'], 2, 19, 'unknown player "al"; did you mean "Al"?'),
        (['show(1, to="Z")', END], 2, 5, '"Z" has no payoff'),
        (
            ['choose("A", range(chance([1, 2])))', END],
            2,
            5,
            'has "0" after chance draws 1, but here has "0", "1"',
        ),
        (['pack = deck("K")', "deal(pack), deal(pack)"], 3, 17, "the deck is empty"),
        (["try: pass", "finally: pass"], 2, 5, "test the case first with if"),
        (["import numpy as np"], 2, 5, "grid(low, high, points)"),
        (["return n.__class__"], 2, 12, "no attributes"),
        (["return '{0.real}'.format(n)"], 2, 12, "use an f-string"),
        (["return eval('1')"], 2, 12, 'unknown name "eval"'),
        (["return _drain"], 2, 12, 'unknown name "_drain"'),
        (["x = (1"], 2, 9, "not valid Python"),
        ([CHOICE, "if x: y = 1", 'return {"A": y}'], 4, 18, "y has no value yet"),
        (["deck = deck([1])", END], 2, 12, "hides the built-in deck; rename it"),
        (["d = {1: 0, 2: 0}", "for k in d: d[5] = d.pop(2)", END], 3, 14, "gained or lost items"),
        (["chance({1: 0.5, 2: 0.4})"], 2, 5, "sum to 0.9, not 1"),
        (['choose("A", 5)'], 2, 5, "write range(n)"),
        (['choose("A", [1], pubic=True)'], 2, 5, 'did you mean "public"?'),
        (["range(n / 4)"], 2, 5, "not 1/2; use // to divide"),
        (['return {"A": "win"}'], 2, 5, "must be a finite number, not 'win'"),
        (["return 1, 2"], 2, 5, "a mapping of players to payoffs"),
        (['assert n > 2, f"{n} is too few"'], 2, 5, "this assertion fails: 2 is too few"),
        (["max(v for v in [])"], 2, 5, "give a default"),
    ],
)
def test_errors_teach(lines, line, column, words):
    error = error_of(game(*lines))
    assert (error.line, error.column) == (line, column)
    assert str(error).startswith(f"line {line}, column {column}, in `")
    assert words in str(error)


def test_an_error_tells_a_path_that_leads_to_it_though_states_were_merged():
    lines = ["total = deal(deck([1, 2, 3])) + chance([10, 20])", CHOICE, 'return {"A": 1 / (total + x - 24)}']
    path = "This happens after chance deals 3, then chance draws 20, then A chooses 1"
    assert str(error_of(game(*lines))).endswith(path)


@pytest.mark.parametrize(
    ("text", "keys", "words"),
    [
        (game(END), {"parameters": {"m": 1}}, '/parameters/m: unknown parameter "m"; choose from "n"'),
        (game(END), {"m": 1}, '/m: unknown key "m"'),
        (game(END), {"n": "many"}, '/parameters/n: "many" is not a number'),
        ("def game(n): pass", {}, "needs a default"),
        ("x = 1", {}, "need a function named game"),
        ("x = chance([1, 2])\n" + game(END), {}, "chance cannot be used at the top level"),
        (game(END) + "game = 3", {}, "given another value"),
        ("#" * 200_001, {}, "over the limit of 200,000"),
    ],
    ids=range(8),
)
def test_errors_of_the_whole(text, keys, words):
    assert words in str(error_of(text, **keys))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["while True: pass"], "has not ended after 100,000 rounds"),
        (["for i in range(10**9): pass"], "has not ended after 100,000 rounds"),
        (["return game(n + 1)"], "nested over 500 deep"),
        (["while chance([0, 1, 1]): pass", END], "after 2,000 moves"),
        (["9**9**9"], "over 1,000 digits"),
        (["0.5 ** 10**400"], "over 1,000 digits"),
        (["1 << 10**12"], "over 1,000 digits"),
        (["factorial(10**9)"], "over 1,000 digits"),
        (["comb(10**900, 3000)"], "over 1,000 digits"),
        (["round(1 / 3, 10**9)"], "at most 1,000 digits"),
        (["float('1e999999999')"], "over 1,000 digits"),
        (["x = chance([2, 3])", "while True: x *= x"], "over 1,000 digits"),
        (["[0] * 10**10"], "at most 100,000 items"),
        (["sum(range(10**30))"], "at most 100,000 items"),
        (["list(permutations(range(20)))"], "at most 100,000 items"),
        (["x = [0]", "while True: x += x"], "at most 100,000 items"),
        (["x = 'a'", "while True: x += x"], "at most 10,000 characters"),
        (["f'{1:999999999}'"], "at most 10,000 characters"),
        (["('a' * 9999).replace('', 'b' * 9999)"], "at most 10,000 characters"),
        (["x = ()", "for _ in range(90): x = x, x", "{x}"], "over 2,000,000 items"),
        (["x = []", "x.append(x)", "x == [x]"], "holds itself"),
        (["x = " + "-" * 200 + "1"], "nested over 100 deep"),
        (["x = " + "1+" * 50_000 + "1"], "nested over 100 deep"),
        (['[choose(p, range(9999)) for p in "AB"]'], "99,980,001 states, over the limit"),
        (["[show(0, to=p) for p in range(99)]"], "at most 32 players"),
    ],
)
def test_limits(lines, words):
    assert words in str(error_of(game(*lines)))


ENDLESS = game("for i in range(9999):", "    for j in range(9999): pass")


@pytest.mark.parametrize(
    ("limit", "value", "text", "words"),
    [
        ("PATH_STEPS", 10_000, ENDLESS, "one path takes over 10,000 steps"),
        ("STEPS", 10_000, ENDLESS, "take over 10,000 steps"),
        ("SECONDS", 0, ENDLESS, "take over 0 s"),
        ("MEMORY", 2**24, game("x = chance(range(999)) + 1000 * chance(range(999))"), "over 16 MiB"),
    ],
)
def test_budgets(monkeypatch, limit, value, text, words):
    monkeypatch.setattr(limits, limit, value)
    assert words in str(error_of(text))


def test_loops_obey_the_time_limit():
    with pytest.raises(cournot.OutOfTimeError):
        cournot.solve({"kind": "rules", "text": ENDLESS}, time_limit=0.05)

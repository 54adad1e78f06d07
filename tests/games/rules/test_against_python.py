"""Whatever the interpreter accepts means what it means in CPython, which replays it path by path."""

import random
import re
import textwrap
import warnings
from collections import Counter

import pytest

import cournot
from cournot.games.rules import limits
from cournot.games.rules.language.vocabulary import BUILTINS, METHODS
from tests.games.rules.random_rules import random_rules
from tests.games.rules.replay import TooManyPathsError, assert_same_game, replayed_tree

# No message may name the interpreter's own types.
INTERNALS = re.compile(
    r"Numbers|Coded|Cursor|Frame|Record|Unset|Builtin|Delegation|numpy|<lambda>|\b_\w+\(\)"
)


def build(text):
    return cournot.spec({"kind": "rules", "text": text}).build().form


def observed(body):
    """A game in which a player sees `result`, as the body computes it from two cards x and y."""
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    start = "def game():\n    x, y = chance([0, 1, 2]), chance([1, 3])\n"
    return f'{start}{body}\n    show(str(result))\n    return {{"A": choose("A", [0, 1])}}\n'


def test_random_programs():
    seen = Counter()
    for seed in range(60):
        text = random_rules(seed)
        try:
            tree = replayed_tree(text, most_nodes=400)
        except (TooManyPathsError, SyntaxError):
            continue
        except (ArithmeticError, NameError, ValueError):
            with pytest.raises(cournot.InputError, match=r"^line \d+, column \d+"):
                build(text)
            seen["refused"] += 1
        else:
            assert_same_game(text, tree)
            seen["compared"] += 1
    assert seen["compared"] > 40
    assert seen["refused"] > 2


@pytest.mark.parametrize(
    "body",
    [
        # Aliasing.
        "a = [x]; b = a if y == 1 else [x]; a.append(5); result = a, b, a is b",
        "rows = [[0] * 2] * 2; rows[x % 2][0] = y; result = rows",
        "a = [1]; b = a; b += [x]; c = a + [y]; a *= 2; result = a, b, c",
        "a, b = [x], [y]; max([a, b], key=sum).append(9); sorted([a, b])[0].append(7); result = a, b",
        "a, b = [1], [2]; chance([a, b]).append(x); result = a, b",
        "d = {'k': [x]}; e = dict(d); e['k'].append(y); e['n'] = 0; result = d, e",
        "t = ([x], 1); t[0].append(y); result = t",
        "def f(v, seen=[]):\n    seen.append(v)\n    return len(seen)\nresult = [f(x) for _ in range(y)]",
        "a = [[0, 1], [1, 2], [2, 3], [3, 4]]; b = a[x + y // 2]; result = b, sum(b)",
        "a = [[0, 1], [1, 2], [2, 3], [3, 4]]; b = a[x + y // 2]; b[0] = 9; result = a",
        "a = [{'k': [v]} for v in range(4)]; b = a[x + y // 2]; a[1]['k'].append(7); result = b",
        "a = [[0], [0], [0], [0]]; result = a[x + y // 2] is a[1]",
        # Closures and scopes.
        "fs = [lambda: i + x for i in range(3)]; x = 10; result = [f() for f in fs]",
        "i = 7; squares = [i * i for i in range(x)]; result = i, squares",
        "total = 0; sums = [total := total + v for v in (x, y)]; result = total, sums",
        "sum = max; result = sum(v + x for v in [1, y])",
        "def f(a, /, b=x, *c, d=4, **e):\n    return a, b, c, d, e\nresult = f(1), f(*[y] * 3, **{'z': x})",
        "def even(n): return n == 0 or odd(n - 1)\ndef odd(n): return n and even(n - 1)\nresult = even(y)",
        "import math as m; result = m.gcd(x, y), [m.comb(y, v) for v in range(x)]",
        "f = [zip, map][x % 2]; result = f is zip, f == map, f in (any, zip)",
        # Laziness and the order of evaluation.
        "g = (v * x for v in [1, 2]); x = 5; result = list(g), list(g)",
        "g = iter([x, y, 3, 4]); result = list(zip(g, g)), next(g, None)",
        "g = (v for v in range(5)); result = x in g, list(g)",
        "result = any(chance([0, 1]) for _ in range(3)), all(chance([0, x]) for _ in range(2))",
        "a = [x, y]\nfor v in a:\n    if len(a) < 4: a.append(v + 1)\nresult = a",
        "a = [1, 2, 3]; result = [a.pop() for _ in reversed(a)]",
        "d = {1: x}; values = d.values(); d[y + 1] = 2; result = list(values), len(values)",
        "d = {1: x, 2: y}; result = [d.update({1: 9}) or v for v in reversed(d.values())]",
        "result = list(reversed(range(x))), list(reversed('abc'[x:])), list(reversed((x, y)))",
        "a = [0, 0, 0]; i = 0; i, a[i] = x, 9; result = a",
        "log = []; d = {log.append(1) or 'k': log.append(2)}; d[log.append(3)] = log.append(4); result = log",
        "result = 6 / x * y if x else -y, [5, 6][x] if x < 2 else y, x if y > 1 else x > 0, x if x else 'a'",
        "result = 0 < x < chance([1, 5]) <= y, x or 'none', x and y",
        "def up(n):\n    yield n\n    if n < 2: yield from up(n + chance([1, 2]))\nresult = list(up(x))",
        # Values that Python counts as equal, and a player does not.
        "result = [True, 1][x % 2], max(x == 1, 1), {1: 'a', True: 'b'}, sorted([1, x == 1])",
        "result = (x > 0) & (y > 1), (x > 0) + (y > 1), abs(x > 0), -(x > 0), int(y > 1)",
        "result = -x // 2, x % -y, 2**x, (x - 1) ** 3, ~x, x << y, round(y / 2), 10**30 * x // 7 % y",
        "result = (10**30 * x) ** 0",
        "result = f'{x:>3}|{y:.2f}|{[x]!r}|{x=}', 'ab'[x % 2] * y, '-'.join(str(v) for v in (x, y))",
        "i, *rest, j = range(x + 2); a = [1, 2, 3]; del a[x]; a[:1] = (v for v in rest); result = a, j",
        "result = list(product([x], 'ab')), list(combinations([x, y, 2], 2)), list(accumulate([x, y, 1]))",
        "s = {x, 1}; t = s; t |= {y}; t.discard(0); result = sorted(s), s >= {1}, sorted(s - {3})",
        "best = -inf\nfor v in (x, y): best = max(best, v)\nresult = best, median([x, y, 2])",
    ],
)
def test_corners_of_python(body):
    assert_same_game(observed(body), replayed_tree(observed(body)))


def test_what_the_top_level_made_is_fresh_on_every_path():
    text = textwrap.dedent("""
        PACK, SEEN, turns = deck("JQK"), {"all": []}, 0
        ALL = SEEN["all"]
        range = range(3)

        def take():
            global turns
            turns += 1
            ALL.append(deal(PACK))

        def game(taken=[]):
            take()
            if choose("A", ["again", "stop"]) == "again":
                take()
                taken += SEEN["all"]
            return {"A": turns + range[1] + 10 * ("K" in SEEN["all"]) + 100 * len(taken)}
    """)
    assert_same_game(text, replayed_tree(text))


ARGUMENTS = [
    *[
        "x",
        "y",
        "x",
        "y",
        "2",
        "-1",
        "x > 0",
        "None",
        "'ab'",
        "'a b'[x:]",
        "[x, y]",
        "[y, 2, x]",
        "(x, 1)",
        "[]",
    ],
    *[
        "range(x)",
        "{1: x, 3: y}",
        "[(x, 1), (y, 2)]",
        "(v + x for v in [2, 1])",
        "abs",
        "[[x], [y]]",
        "{1, 3}",
    ],
]
UNLIKE_PYTHON = "float mean fsum fabs pow grid Fraction deck deal chance choose show iter"
ROUNDED = "atan cos erf exp hypot inf log log10 log1p log2 pi sin sqrt tan tanh"


def test_any_call_of_a_builtin_or_a_method_is_refused_or_agrees():
    generator, compared = random.Random(1), 0
    functions = sorted(BUILTINS - {*UNLIKE_PYTHON.split(), *ROUNDED.split()})
    for name in [*functions, *(f"it.{method}" for method in sorted(METHODS))] * 4:
        it, *arguments = generator.choices(ARGUMENTS, k=generator.choice([1, 2, 2, 2, 3, 3]))
        call = f"{name}({', '.join(arguments)})"
        text = observed(f"it = {it}; result = {call}, it if {'for' not in it and it != 'abs'} else 0")
        compared += _agrees_if_accepted(text)
    assert compared > 25


def _agrees_if_accepted(text):
    try:
        build(text)
    except cournot.InputError as error:
        assert not INTERNALS.search(str(error).partition("`: ")[2]), text  # noqa: PT017
        return False
    with warnings.catch_warnings(action="ignore"):
        assert_same_game(text, replayed_tree(text))
    return True


def test_mangled_programs_are_refused_with_a_message_or_run(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 200_000)
    generator, accepted = random.Random(2), 0
    strays = [
        *"()[]{}:,.*=\n\t\\'\"\0#@é",
        "lambda",
        "yield",
        "import os",
        "class",
        "1e999",
        "await",
        "_drain",
    ]
    for seed in range(250):
        tokens = re.findall(r"\w+|\s+|.", random_rules(seed % 20))
        for _ in range(generator.choice([1, 1, 2])):
            at = generator.randrange(len(tokens))
            tokens[at : at + generator.randint(0, 1)] = [generator.choice(generator.choice([tokens, strays]))]
        try:
            build("".join(tokens))
            accepted += 1
        except cournot.InputError as error:
            assert not INTERNALS.search(str(error).partition("`: ")[2]), "".join(tokens)  # noqa: PT017
    assert 10 < accepted < 200

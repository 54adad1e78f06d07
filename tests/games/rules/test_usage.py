"""Rules as a Python function, a file, an HTTP body and a batch line."""

import json
import linecache
import math
import os
import pty
import subprocess
import sys
import textwrap
from fractions import Fraction
from math import floor as round_down

import numpy as np
import pandas as pd
import pytest

import cournot
from cournot import choose, deal, deck, grid, show

PRIZES = {"low": np.array([1, 2]), "high": (Fraction(7, 2), 4.5)}
KINDS = deck(list(PRIZES))
SHARE = 0.1
net = lambda prize, cost: prize - cost  # noqa: E731

TEXT = 'def game(cost=1):\n    return {"A": 10 * choose("A", [0, 1]) - cost}\n'


def kept(prize):
    return round_down(prize) + math.ceil(SHARE)


def lottery(
    cost: float = SHARE,
) -> dict:
    """A docstring."""
    assert cost >= 0
    kind = deal(KINDS)
    show(kind, to="A")
    prize = PRIZES[kind][choose("A", grid(0, 1, 2))]
    return {"A": net(kept(prize), cost)}


def payoff(game, **options):
    return cournot.solve(game, **options).equilibria[0].payoffs["A"]


def test_a_function_brings_its_helpers_and_data():
    assert payoff(lottery) == Fraction(39, 10)
    assert payoff(lottery, cost=1) == payoff({"game": lottery}, cost=1) == 3
    assert [point.payoffs["A"] for point in cournot.sweep(lottery, vary={"cost": [0, 2]}).points] == [4, 2]
    assert cournot.spec(lottery).kind == "rules"


def test_an_inner_function_brings_its_closure_and_errors_give_its_own_line():
    zero = 0

    def game():
        return {"A": choose("A", [1]) / zero}

    with pytest.raises(cournot.InputError, match="divides by zero") as raised:
        cournot.solve(game)
    assert (raised.value.line, raised.value.column) == (game.__code__.co_firstlineno + 1, 22)
    zero = 2
    assert payoff(game) == Fraction(1, 2)
    assert payoff(lambda: {"A": choose("A", [1, zero])}) == 2


def test_a_quotient_that_python_has_rounded_is_exact_again():
    shares = [2 / 7, math.pi, 0.333]

    def game(scale=1 / 3, at=0):
        return {"A": scale * shares[at]}

    assert [3 * payoff(game, at=at) for at in range(3)] == [
        *map(Fraction, ("2/7", "3.141592653589793", "0.333"))
    ]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (1 / 3, "1/3"),
        (1 - 1 / 3, "2/3"),
        (0.1 * 3, "3/10"),
        (0.333333333333, "0.333333333333"),
        (1 - 1e-15, "0.999999999999999"),
        (2.0**-52, "2.220446049250313e-16"),
        (math.pi, "3.141592653589793"),
        ("0.3333333333333333", "0.3333333333333333"),
    ],
)
def test_a_parameter_that_python_has_rounded_is_exact_again(given, read):
    as_json = json.dumps({"kind": "rules", "text": TEXT, "cost": given}).encode()
    [swept] = cournot.sweep(TEXT, vary={"cost": [given]}).points
    assert payoff(TEXT, cost=given) == payoff(as_json) == swept.payoffs["A"] == 10 - Fraction(read)


def test_a_grid_from_numpy_keeps_its_ties():
    demands = np.linspace(0, 1, 11)

    def game():
        a, b = choose("A", demands), choose("B", demands)
        return {"A": a * (a + b == 1), "B": b * (a + b == 1)}

    found = cournot.solve(game, all=True, method="pure").equilibria
    assert {each.payoffs["A"] for each in found} == {Fraction(tenths, 10) for tenths in range(11)}


def test_arithmetic_on_a_whole_array_is_refused():
    """On a list, `*` repeats, `+` joins and `==` gives one answer."""
    table = np.array([[1, 2], [3, 4]])

    def repeated(prizes=table[0]):
        return {"A": choose("A", prizes * 10)}

    def joined():
        row = table[choose("A", [0, 1])]
        return {"A": max(row + row[::-1])}

    def looped():
        return {"A": sum(max(2 * row) for row in table)}

    for game in (repeated, joined, looped, lambda: {"A": PRIZES["low"] == 2}):
        with pytest.raises(cournot.InputError, match="is an array, but in rules it is a list") as raised:
            cournot.solve(game)
        assert raised.value.line >= game.__code__.co_firstlineno

    def itemwise(prizes=table[0]):
        prizes = list(prizes)
        doubled = [2 * row for row in table[1] if row in table[1]]
        return {"A": choose("A", prizes + doubled) * table[1][0] + (lambda table: table + 1)(0)}

    assert payoff(itemwise) == 25


def test_numbers_and_keys_beside_an_array_are_no_arrays():
    market = {"prices": np.arange(4), "cost": 1}
    kinds = [(np.arange(2), 10), (np.arange(3), 20)]

    def game():
        kind = kinds[choose("A", [0, 1])]
        lows = sum(name == "low" for name in PRIZES)
        return {"A": choose("A", market["prices"]) - market["cost"] + kind[1] * lows}

    assert payoff(game) == 22
    for slip in (lambda: {"A": max(market["prices"] * 2)}, lambda: {"A": [2 * own[0] for own in kinds]}):
        with pytest.raises(cournot.InputError, match="is an array"):
            cournot.solve(slip)


def test_a_series_is_refused_if_it_has_labels():
    costs = pd.Series({1: 10, 0: 20})
    with pytest.raises(cournot.InputError, match="labels would be lost"):
        cournot.solve(lambda: {"A": costs[0]})
    costs = pd.Series([10, 20])
    assert payoff(lambda: {"A": costs[0]}) == 10


def test_two_lambdas_on_one_line_are_told_apart():
    less, more = lambda a, b: a - b, lambda a, b: b - a
    assert payoff(lambda: {"A": 10 * less(1, 5) + more(1, 5)}) == -36


def test_what_a_function_cannot_bring():
    with pytest.raises(cournot.InputError, match="cannot use the module np; use lists"):
        cournot.solve(lambda: {"A": np.pi})
    with pytest.raises(cournot.CournotError, match="pass the function uncalled"):
        lottery()


def test_a_function_from_a_notebook(monkeypatch):
    """IPython keeps each cell's source in linecache, as this does."""
    names = {}
    for number, cell in enumerate(["def twice(x):\n    return 2 * x\n", TEXT.replace("10 *", "twice(5) *")]):
        monkeypatch.setitem(linecache.cache, f"<cell {number}>", (0, None, cell.splitlines(True), ""))
        exec(compile(cell, f"<cell {number}>", "exec"), names)
    assert payoff(names["game"]) == 9
    linecache.cache["<cell 0>"][2][1] = "    return 3 * x\n"
    with pytest.raises(cournot.InputError, match="has changed since"):
        cournot.solve(names["game"])


def test_a_function_typed_at_the_prompt(tmp_path):
    pytest.importorskip("readline")
    ours, terminal = pty.openpty()
    result = tmp_path / "result"
    settings = os.environ | {"HOME": str(tmp_path), "TERM": "dumb", "PYTHON_BASIC_REPL": "1"}
    with subprocess.Popen(
        [sys.executable], stdin=terminal, stdout=terminal, stderr=terminal, env=settings
    ) as python:
        solved = "cournot.solve(game).equilibria[0].payoffs['A']"
        typed = f"import cournot\n{TEXT}\nprint({solved}, file=open({str(result)!r}, 'w'))\nexit()\n"
        os.write(ours, typed.encode())
        python.wait(120)
    os.close(ours)
    os.close(terminal)
    assert result.read_text() == "9\n"


def test_a_file_on_the_command_line_and_in_a_batch(tmp_path, command):
    path = tmp_path / "entry.py"
    main = 'if __name__ == "__main__":\n    print(cournot.solve(game))\n'
    path.write_text(
        f'"""Entry: a game."""\nimport cournot\nfrom cournot import choose, solve\n{TEXT}{main}', "utf-8-sig"
    )
    assert payoff(path) == payoff(f"```python\n{TEXT}```") == payoff(textwrap.indent(TEXT, "  ")) == 9
    line = json.dumps({"kind": "rules", "text": TEXT, "cost": 3})
    results = command("batch", path, "-", stdin=line).stdout.splitlines()
    assert [json.loads(each)["result"]["equilibria"][0]["payoffs"]["A"] for each in results] == [9, 7]
    assert "19/2" in command("solve", path, "--set", "cost=0.5").stdout


def test_over_http(client):
    answers = [
        client.post("/v1/solve?cost=4", content=TEXT),
        client.post("/v1/solve", files={"file": ("entry.py", TEXT)}, data={"cost": "4"}),
        client.post("/v1/solve?cost=4", json={"kind": "rules", "text": TEXT, "parameters": {"cost": 2}}),
    ]
    assert [answer.json()["equilibria"][0]["payoffs"]["A"] for answer in answers] == [6, 6, 6]
    problem = client.post("/v1/solve", content=TEXT.replace("- cost", "- cots")).json()
    assert (problem["status"], problem["line"], problem["column"]) == (422, 2, 45)


def test_through_the_client(client):
    with cournot.Client(str(client.base_url)) as remote:
        assert remote.solve(lottery, cost=Fraction(1, 3)).equilibria[0].payoffs["A"] == Fraction(11, 3)
        with pytest.raises(cournot.InputError) as raised:
            remote.sweep(TEXT.replace("- cost", "/ cost"), vary={"cost": [0]})
    assert raised.value.line == 2


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(1/3) % inf", Fraction(1, 3)),
        ("(-1/3) % -inf", Fraction(-1, 3)),
        ("divmod(10**20 + 1, inf)[1]", 10**20 + 1),
        ("(-1/3) % inf == inf", 1),
        ("(-1/10**400) // inf", -1),
        ("1/10**400 * inf == inf + 10**400", 1),
        ("10**400 / inf", 0),
    ],
)
def test_arithmetic_with_infinity_rounds_nothing(expression, value):
    assert payoff(f'def game():\n    return {{"A": {expression}}}') == value

"""Regimes: every breakpoint and every formula along one parameter, each proven. No peer computes them."""

from __future__ import annotations

import random
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import cournot
from benchmarks.chemin_de_fer import GAME
from benchmarks.harness import Row, case, timed


@case
def commission() -> Iterator[Row]:
    seconds, answer = timed(lambda: cournot.regimes("chemin-de-fer", "commission", 0, "1/2"))
    assert [point.t for point in answer.breakpoints[1:]] == [Fraction(2, 5), Fraction(3, 7)]
    yield Row("regimes: Chemin de Fer's commission, 0 to 1/2", seconds, 1)
    seconds, answer = timed(lambda: cournot.regimes(GAME, "commission", 0, "1/10"), repeats=3)
    solved = cournot.solve({**GAME, "commission": "5%"}).equilibria[0]
    assert answer.at("5%")["payoffs"] == solved.payoffs
    yield Row("the same with 6 decks and both seeing cards, 0 to 1/10", seconds, 10)


@case
def one_cell() -> Iterator[Row]:
    """The cell is one that the equilibrium plays, and the range is ten times that of the other cells."""
    rng = random.Random(20)
    first, second = ([[rng.randint(-100, 100) for _ in range(20)] for _ in range(20)] for _ in range(2))
    games = (
        ("zero-sum", {"kind": "normal", "matrix": first}, "matrix"),
        ("general-sum", {"kind": "normal", "payoffs": [first, second]}, "payoffs.0"),
    )
    for name, game, key in games:
        mixes = (cournot.solve(game).equilibria[0].profile or {}).values()
        cell = ".".join(str(int(max(mix, key=mix.__getitem__)) - 1) for mix in mixes)
        seconds, answer = timed(partial(cournot.regimes, game, f"{key}.{cell}", -1000, 1000))
        assert answer.complete
        yield Row(
            f"regimes: a random {name} 20×20 along one cell, which gives {len(answer.regimes)}", seconds, 1
        )


@case
def stud() -> Row:
    seconds, answer = timed(lambda: cournot.regimes("caribbean-stud", "pay_table.two_pair", 0, 5))
    [fair] = answer.break_even["Player"]
    game = {"kind": "caribbean-stud", "pay_table": {"two_pair": fair.t}}
    assert cournot.solve(game).equilibria[0].payoffs["Player"] == 0
    return Row("regimes: the two-pair payout at which Caribbean Stud is fair", seconds)


@case
def leduc() -> Row:
    seconds, answer = timed(lambda: cournot.regimes("leduc-poker", "bets.0", 2, "2.1"), repeats=1)
    solved = cournot.solve({"kind": "leduc-poker", "bets": ["2.051", 4]}).equilibria[0]
    assert answer.at("2.051")["payoffs"] == solved.payoffs
    return Row(f"regimes: Leduc poker's first bet from 2 to 2.1, {len(answer.regimes)} regimes", seconds)

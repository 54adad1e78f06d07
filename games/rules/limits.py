"""How much a text of rules may ask for. docs/rules.md explains these limits to users."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import psutil

from cournot.games.rules.errors import RuleError
from cournot.solver.runtime import control

TEXT = 200_000
"""Characters of the rules."""
NESTING = 100
"""Of the syntax, and of lists within lists."""
CALLS = 500
"""Calls within calls."""
ROUNDS = 100_000
"""Of one loop."""
MOVES = 2_000
"""Choices, draws and deals on one path."""
ITEMS = 100_000
"""Of one list, tuple, set or mapping."""
NESTED_ITEMS = 2_000_000
"""Of a value with all that it holds, and of all the variables together."""
CHARACTERS = 10_000
"""Of one string."""
CHANCE_DIGITS = 10_000
"""Of the probability of a path."""
CARDS = 10**9
"""Of one deck, counting copies."""
STATES = 12_000_000
"""Rows of the table of states after a move."""
PATH_STEPS = 5_000_000
"""Instructions on one path."""
STEPS = 60_000_000
"""Of all paths together. A step is one instruction, or other work that takes about as long."""
SECONDS = 30
"""Of processor time: a backstop for work that the count of steps underrates."""
MEMORY = 2**30
"""Bytes by which the process may grow."""

SMALLER = "use fewer options or cards, or keep running totals in place of whole histories"

_STEPS_BETWEEN_CHECKS = 20_000
_STEPS_FOR_AN_ARRAY = 30
_CELLS_IN_A_STEP = 50


class _Budget:
    def __init__(self) -> None:
        self.steps = 0
        self.next_check = _STEPS_BETWEEN_CHECKS
        self.deadline = time.thread_time() + SECONDS
        self.ceiling = _resident_bytes() + MEMORY

    def check(self, wanted_bytes: int = 0) -> None:
        self.next_check = self.steps + _STEPS_BETWEEN_CHECKS
        control.checkpoint()
        if self.steps > STEPS:
            excess = f"take over {STEPS:,} steps"
        elif time.thread_time() > self.deadline:
            excess = f"take over {SECONDS} s to run"
        elif _resident_bytes() + wanted_bytes > self.ceiling:
            excess = f"need over {MEMORY >> 20:,} MiB of memory"
        else:
            return
        raise RuleError(f"these rules {excess}, the limit; check that every loop ends, and then {SMALLER}")


_budget: ContextVar[_Budget] = ContextVar("budget")


@contextmanager
def budgeted() -> Iterator[None]:
    """One run of the rules, within which `spend` and `reserve` count."""
    token = _budget.set(_Budget())
    try:
        yield
    finally:
        _budget.reset(token)


def spend(steps: int) -> None:
    budget = _budget.get()
    budget.steps += steps
    if budget.steps > budget.next_check:
        budget.check()


def spend_on_array(cells: int) -> None:
    spend(_STEPS_FOR_AN_ARRAY + cells // _CELLS_IN_A_STEP)


def reserve(size: int) -> None:
    """Refuse now if so many more bytes would not fit."""
    if size > 2**20:
        _budget.get().check(size)


def require_items(count: int) -> None:
    if count > ITEMS:
        raise RuleError(f"a collection may hold at most {ITEMS:,} items")
    spend(count // 4)


def require_rounds(count: int) -> None:
    if count > ROUNDS:
        raise RuleError(f"this loop has not ended after {ROUNDS:,} rounds, the limit")


def require_characters(count: int) -> None:
    if count > CHARACTERS:
        raise RuleError(f"a string may hold at most {CHARACTERS:,} characters")
    spend(count // 32)


def _resident_bytes() -> int:
    return psutil.Process().memory_info().rss

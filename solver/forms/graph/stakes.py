"""The payoffs of a counted graph's outcomes, kept apart from their counts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


@dataclass(frozen=True)
class PayoffTable:
    """What each action pays in one kind of state."""

    payoffs: Sequence[Sequence[Fraction]]
    """By action, then outcome."""
    rates: Sequence[Fraction]
    """By outcome: the likelihood of what the player has seen. It is below 1 if a signal is noisy."""

    def values(self, counts: Sequence[int]) -> list[Fraction]:
        """Each action's payoff for a player in a state with these counts of outcomes."""
        total, *sums = (sum(c * w for c, w in zip(counts, row, strict=True)) for row in self._weights)
        return [Fraction(part, total) for part in sums]

    @cached_property
    def _weights(self) -> list[list[int]]:
        """The rates, and then each action's payoffs times the rates, all scaled alike to integers."""
        rows = [self.rates, *([p * r for p, r in zip(row, self.rates, strict=True)] for row in self.payoffs)]
        scale = math.lcm(*(value.denominator for row in rows for value in row))
        return [[int(value * scale) for value in row] for row in rows]


class Stakes:
    """A graph's payoff tables over one denominator.

    `whole[table][action][outcome] / denominator` is that payoff times its outcome's rate.
    """

    def __init__(self, tables: Sequence[PayoffTable]) -> None:
        self.tables = tuple(tables)
        self.outcomes = len(tables[0].rates)
        worth = [
            [[payoff * rate for payoff, rate in zip(row, table.rates, strict=True)] for row in table.payoffs]
            for table in tables
        ]
        self.denominator = math.lcm(*{value.denominator for rows in worth for row in rows for value in row})
        self.whole = [
            [[value.numerator * (self.denominator // value.denominator) for value in row] for row in rows]
            for rows in worth
        ]

    def total(self, counts: Sequence[Sequence[Sequence[int | Fraction]]]) -> Fraction:
        """The sum of payoffs over counts of each (table, action, outcome)."""
        total = sum(
            count * value
            for count_rows, value_rows in zip(counts, self.whole, strict=True)
            for count_row, value_row in zip(count_rows, value_rows, strict=True)
            for count, value in zip(count_row, value_row, strict=True)
        )
        return Fraction(total) / self.denominator

"""Payoffs in long form: a row for each profile, with each player's action and then the payoffs."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import Generic, TypeVar

from cournot.solver.runtime.errors import quote

_Action = TypeVar("_Action", bound=Hashable)
_SLIPS = 1 / 5
"""A table is still recognised if this share of its profiles is missing or repeated."""


class Profiles(Generic[_Action]):
    """The profiles of a table's rows, in order."""

    def __init__(self, rows: Sequence[tuple[_Action, ...]]) -> None:
        self._times = Counter(rows)
        self._row_of = {profile: at for at, profile in enumerate(rows)}
        self.actions = [list(dict.fromkeys(column)) for column in zip(*rows, strict=True)]
        self.shape = [len(own) for own in self.actions]
        count = math.prod(self.shape)
        self._slips = count + len(rows) - 2 * len(self._times)
        is_game = min(self.shape, default=0) > 1
        self.is_whole = is_game and not self._slips
        """Whether everyone has a choice, and each profile comes once."""
        self.is_nearly_whole = is_game and self._slips <= _SLIPS * count

    def rows_in_table_order(self) -> Iterator[int]:
        """With the last player's action varying fastest."""
        return map(self._row_of.__getitem__, product(*self.actions))

    def slip(self) -> str:
        """The first profile that is missing or repeated, in words."""
        profile = next(each for each in product(*self.actions) if self._times[each] != 1)
        return f"{' against '.join(map(quote, profile))} has {self._times[profile] or 'no'} rows"


def payoff_columns(players: Sequence[str], headings: Sequence[str]) -> list[int]:
    """Each player's among the columns of payoffs: by name if the headings tell, and else by position."""

    def words(heading: str) -> set[str]:
        return set(re.findall(r"[^\W\d_]+|[0-9]+", heading.casefold()))

    shared = set.intersection(*map(words, players))
    named = [[at for at, own in enumerate(headings) if (words(p) - shared) & words(own)] for p in players]
    by_position = list(range(len(headings)))
    return [own[0] for own in named] if sorted(named) == [[at] for at in by_position] else by_position


def whose_payoffs(players: Sequence[str], headings: Sequence[str]) -> str:
    """Such as: "Ann" gets "u1" and "Bob" gets "u2"."""
    columns = payoff_columns(players, headings)
    *others, last = (
        f"{quote(p)} gets {quote(headings[at])}" for p, at in zip(players, columns, strict=False)
    )
    return f"{', '.join(others)} and {last}" if others else last

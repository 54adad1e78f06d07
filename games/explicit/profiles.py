"""Payoffs in long form: a row for each profile, with each player's action and then the payoffs."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import Generic, TypeVar

from cournot.games.explicit.cells import is_payoff
from cournot.solver.runtime.errors import InputError, quote

READ_AS_LONG = "Each row was read as an action of each player and its payoffs"

_Action = TypeVar("_Action", bound=Hashable)
_SLIPS = 1 / 5
"""A table is still recognised if this share of its profiles is missing or repeated."""
_FEW_ROWS = 9
"""A matrix of small numbers with no more rows than this may hold every profile by chance."""
_PAYOFF = re.compile(r"payoff|utilit|profit|^u_?[0-9]", re.IGNORECASE)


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

    def is_long_form(
        self, headings: Sequence[str], warnings: list[str], need: str, *, indexed: bool = False
    ) -> bool:
        """A table that is nearly in long form gets a warning, or an error if it can be nothing else.

        `need` starts that error, by saying that each profile needs a row.
        """
        if self.is_whole:
            return not self.is_ordinary(headings, warnings, indexed=indexed)
        if self.is_nearly_whole:
            if not indexed and not all(is_payoff(str(action)) for action in self.actions[-1]):
                raise InputError(f"{need}, but {self.slip()}")
            warnings.append(f"Each row was read as one action. If it is a profile, {self.slip()}.")
        return False

    def is_ordinary(self, headings: Sequence[str], warnings: list[str], *, indexed: bool = False) -> bool:
        """Whether this may be a matrix that holds every profile by chance. If so, it warns.

        `indexed` says that the profiles are a frame's index, which may as well list one player's plans.
        """
        if not self.is_whole or len(self._times) > _FEW_ROWS:
            return False
        players, paid = headings[: len(self.shape)], headings[len(self.shape) :]
        numbers = all(is_payoff(str(action)) for own in self.actions for action in own)
        told = _by_name(players, paid) or any(map(_PAYOFF.search, paid))
        if told or not (len(paid) > 1 if indexed else numbers):
            return False
        warnings.append(
            "Each row was read as one action. If it is a profile, put the word payoff in the heading "
            f"{quote(paid[-1])}."
        )
        return True

    def slip(self) -> str:
        """The first profile that is missing or repeated, in words."""
        profile = next(each for each in product(*self.actions) if self._times[each] != 1)
        return f"{' against '.join(map(quote, profile))} has {self._times[profile] or 'no'} rows"


def payoff_columns(players: Sequence[str], headings: Sequence[str]) -> list[int]:
    """Each player's among the columns of payoffs: by name if the headings tell, and else by position."""
    return _by_name(players, headings) or list(range(len(headings)))


def _by_name(players: Sequence[str], headings: Sequence[str]) -> list[int] | None:
    shared = set.intersection(*map(_words, players))
    named = [[at for at, own in enumerate(headings) if (_words(p) - shared) & _words(own)] for p in players]
    return [own[0] for own in named] if sorted(named) == [[at] for at in range(len(headings))] else None


def _words(heading: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|[0-9]+", heading.casefold()))


def whose_payoffs(players: Sequence[str], headings: Sequence[str]) -> str:
    """Such as: "Ann" gets "u1" and "Bob" gets "u2"."""
    columns = payoff_columns(players, headings)
    *others, last = (
        f"{quote(p)} gets {quote(headings[at])}" for p, at in zip(players, columns, strict=False)
    )
    return f"{', '.join(others)} and {last}" if others else last

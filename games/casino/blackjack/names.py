"""The names of information sets: hands such as "A,7|2" and "8,3|6|split 8", and cells such as "hard 12|4".

With the hole card seen, they are "A,7|T,5" and "hard 12|hard 15".
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cournot.games.casino.blackjack import hands
from cournot.games.casino.blackjack.cards import NAMES, UP_CARDS, card_named, hand_name, read_cards
from cournot.games.casino.blackjack.rules import SPLIT
from cournot.games.casino.blackjack.state_space import ABSENT, StateSpace
from cournot.solver.runtime.errors import InputError

HARD = [f"hard {total}" for total in range(4, 22)]
SOFT = [f"soft {total}" for total in range(12, 22)]
ROWS = (*HARD, *SOFT, *(f"pair {NAMES[card]}" for card in UP_CARDS))
"""A chart's rows."""

_PAIR_ROW = np.array([0, *(UP_CARDS.index(card) for card in sorted(UP_CARDS))])
_UNSPLIT = "unsplit"


class Named(NamedTuple):
    """What a hand's name says."""

    cards: tuple[int, ...]
    dealer: tuple[int, ...]
    split: int
    level: int
    spare: bool


# A profile names each hand dozens of times, and reading cards is most of the work of reading a name.
_cards = lru_cache(4096)(read_cards)


@lru_cache(256)
def _dealers_cards(text: str) -> tuple[int, ...]:
    return (up,) if (up := card_named(text)) else read_cards(text)


def read_hand_name(name: str) -> Named | None:
    match = re.fullmatch(
        rf"([^|]+)\|([^|]+)(?:\|\s*(?:({_UNSPLIT})|split\s*(\w+)(?:\s*\+\s*([0-9]{{1,2}}))?))?",
        name.strip().casefold(),
    )
    if not match:
        return None
    written, dealer, spare, split, level = match.groups()
    try:
        cards, seen = _cards(written), _dealers_cards(dealer)
    except InputError:
        return None
    split = card_named(split) if split else 0
    if not seen or split is None or len(cards) < 2:
        return None
    return Named(cards, seen, split, int(level or 0), bool(spare))


class HandNames:
    def __init__(self, space: StateSpace) -> None:
        self._space = space

    def name(self, infoset: int) -> str:
        space = self._space
        row = space.infoset_row[infoset]
        name = f"{hand_name(hands.HANDS[space.hand[row]])}|{space.view.name(space.infoset_sight[infoset])}"
        block = space.blocks[space.block[row]]
        if space.block[row] == space.spare:
            return f"{name}|{_UNSPLIT}"
        if not block.split:
            return name
        return f"{name}|split {NAMES[block.split]}" + (f"+{block.gone - 1}" if block.gone > 1 else "")

    def find(self, name: str) -> int | None:
        """Any spelling of the cards. A split hand's name finds the decision that it follows."""
        space, named = self._space, read_hand_name(name)
        if named is None or (named.level and named.level >= len(space.levels.get(named.split, ()))):
            return None
        block = space.spare if named.spare else space.block_of(named.split, named.level)
        hand, sight = hands.number_of(named.cards), space.view.find(named.dealer)
        if hand is None or sight is None:
            return None
        # A guide's shoe has one pair card more than any split hand's, so it may exist where they do not.
        for place in block, space.guides.get(named.split):
            row = ABSENT if place is None else space.row[place, hand]
            if row != ABSENT and (infoset := int(space.infoset[row, sight])) != ABSENT:
                return infoset
        return None


class CellNames:
    """The cells of the chart that some hand falls in. A pair that may not be split counts as its total."""

    def __init__(self, space: StateSpace) -> None:
        self.view = view = space.view
        hand = space.hand[space.infoset_row]
        row = np.where(hands.SOFT, len(HARD) + hands.TOTAL - 12, hands.TOTAL - 4)[hand]
        pairs = np.flatnonzero(space.menu[space.infoset_row] >> SPLIT & 1)
        row[pairs] = len(HARD) + len(SOFT) + _PAIR_ROW[hands.PAIR[hand[pairs]]]
        places = row * len(view.columns) + view.column[space.infoset_sight]
        present = np.bincount(places) > 0
        self.of_infoset = (np.cumsum(present) - 1)[places].astype(np.uint32)
        self.cells = [
            (ROWS[place // len(view.columns)], view.columns[place % len(view.columns)])
            for place in np.flatnonzero(present).tolist()
        ]
        """Each cell's row and column."""
        self._numbers = {cell: number for number, cell in enumerate(self.cells)}

    def name(self, infoset: int) -> str:
        return "|".join(self.cells[infoset])

    def find(self, name: str) -> int | None:
        match = re.fullmatch(r"(hard|soft|pair)\s*(\w+)\s*\|([^|]+)", name.strip().casefold())
        if not match:
            return None
        kind, number, column = match.groups()
        if kind == "pair":
            number = NAMES[card_named(number) or 0]
        return self._numbers.get((f"{kind} {number}", self.view.column_named(column) or ""))

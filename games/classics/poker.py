"""Kuhn and Leduc poker: a private card each, and limit betting. Suits never matter, so ranks are dealt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import AfterValidator, field_validator

from cournot.games.core.game import Game, Spec
from cournot.games.core.model import Exact, Listed, listed_default, whole
from cournot.games.core.tree_builder import TreeBuilder
from cournot.solver.forms.compile import sequence_form
from cournot.solver.forms.labels import numbered
from cournot.solver.runtime.errors import InputError

_RANKS = "23456789TJQK"
"""A deck takes the highest of these. A larger one is numbered from 1."""


def _positive(amount: Fraction) -> Fraction:
    if amount <= 0:
        raise InputError("expected an amount above 0")
    return amount


_Amount = Annotated[Exact, AfterValidator(_positive)]


class KuhnPoker(Spec):
    """Kuhn poker: one card each, and at most one bet."""

    kind: Literal["kuhn-poker"] = "kuhn-poker"
    cards: Annotated[int, whole(2, 200)] = 3
    """The number of cards in the deck, all of different ranks."""
    ante: _Amount = Fraction(1)
    bet: _Amount = Fraction(1)
    """The size of the bet."""

    built_in = True
    examples = ({"kind": "kuhn-poker"}, {"kind": "kuhn-poker", "cards": 13, "bet": 2})

    def build(self) -> Game:
        return _Poker(self.cards, 1, self.ante, [self.bet], 1).game()


class LeducPoker(Spec):
    """Leduc poker: one card each, and a shared one between two rounds of betting. A pair wins."""

    kind: Literal["leduc-poker"] = "leduc-poker"
    ranks: Annotated[int, whole(2, 13)] = 3
    """The number of ranks in the deck."""
    suits: Annotated[int, whole(2, 100)] = 2
    """The number of cards of each rank."""
    ante: _Amount = Fraction(1)
    bets: Listed[_Amount] = listed_default(2, 4)
    """The size of a bet or a raise in each of the two rounds."""
    max_bets: Annotated[int, whole(1, 4)] = 2
    """The most bets in one round, counting the first bet and each raise."""

    built_in = True
    examples = ({"kind": "leduc-poker"}, {"kind": "leduc-poker", "ranks": 4, "max_bets": 1})

    @field_validator("bets")
    @classmethod
    def _one_for_each_round(cls, bets: Sequence[Fraction]) -> Sequence[Fraction]:
        if len(bets) != 2:
            raise InputError(f"expected two sizes, one for each round, not {len(bets)}")
        return bets

    def build(self) -> Game:
        return _Poker(self.ranks, self.suits, self.ante, self.bets, self.max_bets).game()


class _Poker:
    """An information set is named by the player's card and all that both have seen: "K|check,bet"."""

    def __init__(self, ranks: int, suits: int, ante: Fraction, bets: Sequence[Fraction], most: int) -> None:
        self.names = _RANKS[-ranks:] if ranks <= len(_RANKS) else numbered(ranks)
        self.suits, self.ante, self.bets, self.most = suits, ante, bets, most
        self.builder = TreeBuilder(("First", "Second"))

    def game(self) -> Game:
        for first in self._deal(()):
            for both in self._deal(first):
                self._bet(both, (), (), self.ante)
        return Game(sequence_form(self.builder.tree))

    def _deal(self, dealt: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        left = {rank: count for rank in range(len(self.names)) if (count := self.suits - dealt.count(rank))}
        self.builder.chance([self.names[rank] for rank in left], list(left.values()))
        return ((*dealt, rank) for rank in left)

    def _bet(
        self, cards: tuple[int, ...], seen: tuple[str, ...], moves: tuple[str, ...], stake: Fraction
    ) -> None:
        """`seen` is the earlier rounds, `moves` this one so far, and `stake` what both have matched."""
        player, size = len(moves) % 2, self.bets[len(cards) - 2]
        made = len(moves) - moves.count("check")
        actions = ("fold", "call", "raise")[: 2 + (made < self.most)] if made else ("check", "bet")
        name = "|".join(filter(None, (self.names[cards[player]], *seen, ",".join(moves))))
        self.builder.decision(player, name, actions)
        for action in actions:
            after = (*moves, action)
            matched = stake + size if action in ("call", "raise") else stake
            if action == "fold":
                self._pay(stake if player else -stake)
            elif action == "call" or after == ("check", "check"):
                self._end_round(cards, (*seen, ",".join(after)), matched)
            else:
                self._bet(cards, seen, after, matched)

    def _end_round(self, cards: tuple[int, ...], seen: tuple[str, ...], stake: Fraction) -> None:
        if len(cards) - 1 < len(self.bets):
            for shown in self._deal(cards):
                self._bet(shown, (*seen, self.names[shown[-1]]), (), stake)
        else:
            first, second = ((card in cards[2:], card) for card in cards[:2])
            self._pay(stake * ((first > second) - (first < second)))

    def _pay(self, amount: Fraction) -> None:
        self.builder.leaf(amount, -amount)

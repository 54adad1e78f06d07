"""One player's decisions with perfect recall, and the two ways to write a strategy for them.

A *sequence* is an action together with the player's own earlier actions; sequence 0 is the empty one.
A *behaviour* gives each sequence the probability of its last action. A *plan* (realization plan) gives
it the product along the way, in which payoffs are linear (von Stengel 1996).
"""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from cournot.solver.exact.numbers import ONE, ZERO, Scaled
from cournot.solver.forms.base import Choices
from cournot.solver.runtime.errors import InputError, quote

Behaviour = list[Fraction]

_SHORT_BITS = 1024


class Treeplex(Choices[Behaviour]):
    """Information sets come after the ones that lead to them, so a reverse pass works bottom up."""

    def __init__(
        self, names: Sequence[str], actions: Sequence[Sequence[str]], parents: Sequence[int]
    ) -> None:
        self.names = names
        self.parents = parents
        """The sequence that leads to each information set."""
        self._actions = actions
        self.starts = list(accumulate(map(len, actions), initial=1))
        self.spans = list(map(range, self.starts, self.starts[1:]))
        """The sequences of each information set."""
        self.size = self.starts[-1]

    def __len__(self) -> int:
        return len(self.names)

    @property
    def action_count(self) -> int:
        return self.size - 1

    def name(self, infoset: int) -> str:
        return self.names[infoset]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: infoset for infoset, name in enumerate(self.names)}

    def on_the_way_to(self, sequences: Iterable[int]) -> list[int]:
        """The information sets at which these sequences make a move, the last first."""
        found: set[int] = set()
        for sequence in sequences:
            while sequence and (infoset := bisect(self.starts, sequence) - 1) not in found:
                found.add(infoset)
                sequence = self.parents[infoset]
        return sorted(found, reverse=True)

    @cached_property
    def lengths(self) -> list[int]:
        """For each sequence, its number of moves."""
        lengths = [0]
        for span, parent in zip(self.spans, self.parents, strict=True):
            lengths += [lengths[parent] + 1] * len(span)
        return lengths

    @cached_property
    def depths(self) -> list[int]:
        """For each information set, how many moves the player has made before it."""
        return list(map(self.lengths.__getitem__, self.parents))

    @cached_property
    def children(self) -> list[list[int]]:
        """For each sequence, the information sets at which the player may move next."""
        children: list[list[int]] = [[] for _ in range(self.size)]
        for infoset, parent in enumerate(self.parents):
            children[parent].append(infoset)
        return children

    def find(self, name: str) -> int | None:
        return self._positions.get(name)

    def actions(self, infoset: int) -> Sequence[str]:
        return self._actions[infoset]

    def mix(self, strategy: Behaviour, infoset: int) -> Sequence[Fraction]:
        span = self.spans[infoset]
        return strategy[span.start : span.stop]

    def strategy(self, mixes: Mapping[int, Sequence[Fraction]]) -> Behaviour:
        """A mix may be missing where it cannot matter: with one action, or after a move never made."""
        behaviour = [ONE]
        reached = [True]
        for infoset, (span, parent) in enumerate(zip(self.spans, self.parents, strict=True)):
            mix = mixes.get(infoset)
            if mix is None:
                if reached[parent] and len(span) > 1:
                    raise InputError(f"no play is given for the information set {quote(self.names[infoset])}")
                mix = [Fraction(1, len(span))] * len(span)
            behaviour += mix
            reached += [reached[parent] and bool(p) for p in mix]
        return behaviour

    def pure(self, sequences: Sequence[int]) -> Behaviour:
        """The behaviour that takes these sequences, one from each information set."""
        behaviour = [ONE] + [ZERO] * (self.size - 1)
        for sequence in sequences:
            behaviour[sequence] = ONE
        return behaviour

    def first_actions(self) -> Behaviour:
        """The behaviour that takes the first action at every information set."""
        return self.pure(self.starts[:-1])

    def uniform(self) -> Behaviour:
        shares = {count: [Fraction(1, count)] * count for count in set(map(len, self.spans))}
        return [ONE, *(share for span in self.spans for share in shares[len(span)])]

    def plan(self, behaviour: Behaviour) -> Scaled:
        if not any(self.parents):
            return Scaled.of(behaviour)
        moves, common = max(self.depths) + 1, 1
        for denominator in {p.denominator for p in behaviour}:
            common = math.lcm(common, denominator)
            if common.bit_length() * moves > _SHORT_BITS:
                return self._plan_in_fractions(behaviour)
        # Pure and decimal strategies come this way, where no product needs a gcd.
        weights = [p.numerator * (common // p.denominator) for p in behaviour]
        weights[0] = common**moves
        for span, parent in zip(self.spans, self.parents, strict=True):
            share = weights[parent] // common
            for sequence in span:
                weights[sequence] *= share
        unit = math.gcd(*weights)
        return Scaled([weight // unit for weight in weights] if unit > 1 else weights, weights[0] // unit)

    def _plan_in_fractions(self, behaviour: Behaviour) -> Scaled:
        weights = behaviour.copy()
        for span, parent in zip(self.spans, self.parents, strict=True):
            if parent and (reach := weights[parent]) != 1:
                for sequence in span:
                    weights[sequence] = reach * weights[sequence] if reach and weights[sequence] else ZERO
        return Scaled.of(weights)

    def behaviour(self, plan: Sequence[int], unreached: Behaviour) -> Behaviour:
        """The behaviour of a plan, which may be scaled by any factor. Off its paths, play is that of
        `unreached`.
        """
        behaviour = unreached.copy()
        for span, parent in zip(self.spans, self.parents, strict=True):
            if reach := plan[parent]:
                for sequence in span:
                    weight = plan[sequence]
                    behaviour[sequence] = (
                        ONE if weight == reach else Fraction(weight, reach) if weight else ZERO
                    )
        return behaviour

    def subtree_maxima(self, magnitudes: Sequence[int]) -> list[int]:
        """For each information set, the largest of `magnitudes` over its sequences and all after them.

        Chance makes the payoffs of rare situations tiny. Measured in these units they are all near 1.
        """
        largest = list(magnitudes)
        maxima = [1] * len(self)
        for infoset in reversed(range(len(self))):
            span, parent = self.spans[infoset], self.parents[infoset]
            maxima[infoset] = max(1, *largest[span.start : span.stop])
            largest[parent] = max(largest[parent], maxima[infoset])
        return maxima

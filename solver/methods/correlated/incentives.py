"""The incentive constraints G x ≤ 0 of a correlated equilibrium, in floats and without their matrix.

x has a weight for each cell. A player has a row of G for each advised action and each action that might
be played in its place, so a product with G or its transpose is one small matrix product for each player.
"""

from __future__ import annotations

from bisect import bisect
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import magnitude
from cournot.solver.runtime import control

Floats = NDArray[Any]
Indices = NDArray[np.intp]


class Incentives:
    """Rows go by player, then by advice, then by action. Those of obeying are zero."""

    def __init__(self, table: Table) -> None:
        self.size = table.payoffs[0].size
        numbers = np.arange(self.size).reshape(table.shape)
        self.cells = [_by_action(numbers, player) for player in range(len(table.shape))]
        """For each player, the cell at each own action and each combination of the others' actions."""
        self._shape = table.shape
        self._orders = [(p, *(q for q in range(numbers.ndim) if q != p)) for p in range(numbers.ndim)]
        tables = [_by_action(own.array, player) for player, own in enumerate(table.payoffs)]
        tables = [own - own.min(axis=0) for own in tables]
        largest = max(map(magnitude, tables))
        kind = np.int64 if largest < 2**62 else object
        self.exact = [own.astype(kind) * (largest // magnitude(own)) for own in tables]
        """Each player's payoffs in that arrangement, as integers of about the same size."""
        self.payoffs: list[Floats] = []
        """The same in floats, about their mean and in standard deviations."""
        self.units: list[Fraction] = []
        """The integer payoff that counts as 1 in floats."""
        for own in self.exact:
            floats = (own / largest).astype(np.float64)
            floats -= floats.mean(axis=0)
            spread = floats.std() or 1.0
            self.payoffs.append(floats / spread)
            self.units.append(largest * Fraction(spread))
        self._singles = [own.astype(np.float32) for own in self.payoffs]
        self.deviations = np.flatnonzero(
            np.concatenate([(own != row).any(axis=1) for own in self.exact for row in control.watched(own)])
        )
        """The rows that are not all zero."""
        self.starts = list(accumulate((length**2 for length in table.shape), initial=0))
        """Each player's first row, and at the end the number of rows."""

    def gains(self, weights: Floats) -> Floats:
        """G x, in the precision of x."""
        payoffs = self._singles if weights.dtype == np.float32 else self.payoffs
        gains, cube = np.empty(self.starts[-1], weights.dtype), weights.reshape(self._shape)
        for order, own, block in zip(self._orders, payoffs, self._blocks(gains), strict=True):
            earned = cube.transpose(order).reshape(own.shape) @ own.T
            np.subtract(earned, earned.diagonal()[:, None], out=block)
        return gains

    def charges(self, prices: Floats) -> Floats:
        """Gᵀ y, in the precision of y."""
        payoffs = self._singles if prices.dtype == np.float32 else self.payoffs
        totals = np.zeros(self._shape, prices.dtype)
        for order, own, block in zip(self._orders, payoffs, self._blocks(prices.copy()), strict=True):
            block.ravel()[:: len(own) + 1] -= np.add.reduce(block, axis=1)
            turned = totals.transpose(order)
            turned += (block @ own).reshape(turned.shape)
        return totals.ravel()

    def exact_gains(self, weights: NDArray[Any]) -> NDArray[Any]:
        """G x in integers, for few weights that are not zero."""
        gains = np.zeros(self.starts[-1], object)
        for cells, own, block in zip(self.cells, self.exact, self._blocks(gains), strict=True):
            for advice, beliefs in control.watched(enumerate(weights[cells])):
                if len(support := np.flatnonzero(beliefs)):
                    earned = own[:, support].astype(object) @ beliefs[support]
                    block[advice] = earned - earned[advice]
        return gains

    def in_floats(self, row: int, gains: NDArray[Any]) -> Floats:
        """Integer gains of the player whose row this is."""
        unit = self.units[bisect(self.starts, row) - 1]
        return np.asarray(gains.astype(object) * unit.denominator / unit.numerator, np.float64)

    def exact_rows(self, rows: Indices, kept: Indices) -> NDArray[Any]:
        """These rows of G in integers, on these cells."""
        matrix, places = np.zeros((len(rows), len(kept)), self.exact[0].dtype), self._positions(kept)
        for line, (cells, gains) in zip(matrix, map(self.exact_row, rows), strict=True):
            among = places[cells]
            line[among[among >= 0]] = gains[among >= 0]
        return matrix

    def exact_charges(self, rows: Indices, prices: NDArray[Any]) -> NDArray[Any]:
        """Gᵀ y in integers, for prices on these rows."""
        totals = np.zeros(self.size, object)
        for row, price in control.watched(zip(rows, prices, strict=True)):
            if price:
                cells, gains = self.exact_row(row)
                totals[cells] += gains.astype(object) * price
        return totals

    def add_gram(self, matrix: Floats, weights: Floats, kept: Indices) -> None:
        """Add Gᵀ diag(weights) G, on these cells. Two cells meet only where they share some advice."""
        places, entries = self._positions(kept), matrix.ravel()
        for cells, own, block in zip(self.cells, self.payoffs, self._blocks(weights), strict=True):
            for advice, among in enumerate(places[cells]):
                inside = (among >= 0).nonzero()[0]
                gains, at = own.take(inside, axis=1), among[inside]
                gains -= gains[advice]
                entries[(at * len(kept))[:, None] + at] += (gains.T * block[advice]) @ gains

    def _positions(self, kept: Indices) -> Indices:
        """Each cell's place among these, or −1."""
        places = np.full(self.size, -1)
        places[kept] = np.arange(len(kept))
        return places

    def exact_row(self, row: int) -> tuple[Indices, NDArray[Any]]:
        """The cells where the advice is given, and what deviating gains in each."""
        player = bisect(self.starts, row) - 1
        own = self.exact[player]
        advice, action = divmod(row - self.starts[player], len(own))
        return self.cells[player][advice], own[action] - own[advice]

    def _blocks(self, by_row: NDArray[Any]) -> list[NDArray[Any]]:
        """Each player's part, by advice and action."""
        return [
            by_row[start : start + len(own) ** 2].reshape(len(own), -1)
            for start, own in zip(self.starts, self.payoffs, strict=False)
        ]


def _by_action(array: NDArray[Any], player: int) -> NDArray[Any]:
    return np.moveaxis(array, player, 0).reshape(array.shape[player], -1)

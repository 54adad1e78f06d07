"""A large table of long decimals, such as doubles stand for, held without a Python integer for each cell.

Over their common denominator, such decimals outgrow 64 bits. But the cells fall into a few classes, by sign
and by decimal places, and within a class each is a 64-bit number of steps from the first.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cournot.solver.exact.digits import Digits, in_digits
from cournot.solver.exact.products import DIGIT_BITS, times_in_digits
from cournot.solver.forms.tensor import Tensor, magnitude


class _Classes(NamedTuple):
    """Each field has a Python integer for each class."""

    firsts: NDArray[Any]
    steps: NDArray[Any]
    lasts: NDArray[Any]

    def divided(self, zero: int, multiple: int) -> tuple[_Classes, int]:
        """With `zero` taken from every cell, and then their gcd with `multiple`, which is returned too."""
        unit = math.gcd(multiple, *self.steps, *self.firsts - zero) or 1
        return _Classes((self.firsts - zero) // unit, self.steps // unit, (self.lasts - zero) // unit), unit


class DecimalTensor(Tensor):
    """A cell is its class's first, plus its count of that class's steps."""

    is_symbolic = False

    def __init__(
        self, counts: NDArray[np.int64], members: NDArray[np.intp], classes: _Classes, denominator: int = 1
    ) -> None:
        self._counts, self._members, self._classes = counts, members, classes
        self.shape, self.size, self.denominator = counts.shape, counts.size, denominator

    @classmethod
    def of(cls, mantissas: NDArray[np.int64], places: NDArray[np.int64]) -> DecimalTensor:
        """The numbers mantissa / 10^places."""
        keys, counts, most = 2 * places + (mantissas < 0), np.abs(mantissas), int(places.max())
        present = np.bincount(keys.ravel()) > 0
        classes = []
        for key in np.flatnonzero(present).tolist():
            where, scale = np.flatnonzero(keys == key), (-1) ** key * 10 ** (most - key // 2)
            own = counts.take(where)
            first, last = int(own.min()), int(own.max())
            own -= first
            step = int(np.gcd.reduce(own[:20]))
            if step != 1 and (step := int(np.gcd.reduce(own))):
                own //= step
            counts.put(where, own)
            classes.append((first * scale, step * scale, last * scale))
        reduced, unit = _Classes(*np.array(classes, object).T).divided(0, 10**most)
        return cls(counts, (present.cumsum() - 1)[keys], reduced, 10**most // unit)

    @cached_property
    def _source(self) -> NDArray[Any]:  # type: ignore[override]
        return self._cells(...)

    def _cells(self, index: Any) -> NDArray[Any]:
        members, (firsts, steps, _) = self._members[index], self._classes
        cells: NDArray[Any] = self._counts[index] * steps[members] + firsts[members]
        return cells

    def at(self, actions: Sequence[NDArray[Any]]) -> NDArray[Any]:
        return self._cells(tuple(actions))

    def extremes(self) -> tuple[int, int]:
        ends = [*self._classes.firsts, *self._classes.lasts]
        return min(ends), max(ends)

    def normalised(self) -> Tensor:
        return DecimalTensor(self._counts, self._members, self._classes.divided(self.extremes()[0], 0)[0])

    def rough_floats(self) -> NDArray[Any]:
        firsts, steps = (np.array(own / self.magnitude(), np.float64) for own in self._classes[:2])
        floats: NDArray[Any] = self._counts * steps[self._members] + firsts[self._members]
        return floats

    def digits(self, index: Any, bits: int) -> Digits:
        """Long multiplication, for all the cells at once."""
        largest, members = self.magnitude(), self._members[index]
        counts = in_digits(self._counts[index], magnitude(self._counts), bits).astype(np.int64)
        firsts, steps, _ = self._classes
        digits: NDArray[np.int64] = in_digits(firsts, largest, bits).astype(np.int64).take(members, axis=1)
        # The digits of a step all have its sign, so the products that fall beyond the last place are zero.
        for place, step in enumerate(in_digits(abs(steps), largest, bits) * np.where(steps < 0, -1, 1)):
            if step.any():
                digits[place : place + len(counts)] += step[members] * counts[: len(digits) - place]
        for place in range(len(digits) - 1):
            digits[place + 1] += digits[place] >> bits
            digits[place] &= (1 << bits) - 1
        return digits.astype(np.int32)

    def contract(self, weights: Sequence[Sequence[int] | None]) -> list[int]:
        if len(self.shape) != 2:
            return super().contract(weights)
        (vector,) = (own for own in weights if own is not None)
        support = [action for action, weight in enumerate(vector) if weight]
        if not 0 < len(support) < 2**16 or min(vector) < 0:
            return super().contract(weights)
        if weights[0] is None:
            matrix = self.digits(np.s_[:, support], DIGIT_BITS)
        else:
            matrix = self.digits(support, DIGIT_BITS).swapaxes(1, 2)
        return times_in_digits(matrix, [vector[action] for action in support])

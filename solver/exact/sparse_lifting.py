"""A large sparse system and its transpose, solved exactly by numerical lifting.

The method is that of `lifting`, for any signs and any constants. It suits a matrix that would fill in if it
were eliminated: the inverse is held only in floats, and the residual is updated with the sparse integers.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack
from scipy.sparse import csr_array

from cournot.solver.exact.numbers import Scaled
from cournot.solver.exact.reconstruction import DIGIT_BITS, from_digits
from cournot.solver.runtime import control

_BASE = 1 << DIGIT_BITS
_MOST_BITS = 400
"""The most bits in an entry for which floats can still hold the products."""


class SparseSystem:
    def __init__(self, matrix: NDArray[Any]) -> None:
        """A square array of integers, with fewer than 2¹³ rows."""
        self._places = matrix.nonzero()
        self._entries = matrix[self._places].astype(object)
        self._bits = int(np.abs(self._entries).max(initial=1)).bit_length()
        self._inverse = None
        self._known = 1
        """The last solution's denominator, which is nearly that of the next."""
        if self._bits <= _MOST_BITS:
            factors, pivots, singular = lapack.dgetrf(matrix.astype(np.float64))
            if not singular:
                self._inverse = lapack.dgetri(factors, pivots, lwork=64 * len(matrix))[0]
                self._determinant_bits = math.ceil(np.log2(np.abs(factors.diagonal())).sum()) + 8

    def solve(self, constants: Sequence[int], transposed: bool = False) -> Scaled | None:
        """None if the matrix is singular, or too nearly so for floats. The caller must check the result."""
        if self._inverse is None or self._determinant_bits < 0:
            return None
        inverse = self._inverse.T if transposed else self._inverse
        rows, columns = self._places[::-1] if transposed else self._places
        residual, whole = np.array(constants, object), np.zeros(len(constants), object)
        size = math.inf
        while (reach := np.abs(part := inverse @ residual.astype(np.float64)).max()) > 1:
            if not reach < size / 2:
                return None
            rounded, size = np.array(list(map(round, part.tolist())), object), reach
            whole += rounded
            np.subtract.at(residual, rows, self._entries * rounded[columns])
        lift = partial(self._lift, inverse, (rows, columns), residual)
        fraction = (self._known > 1 and lift(self._known)) or lift(1)
        self._known = fraction.denominator if fraction else 1
        return fraction and Scaled(
            [w * fraction.denominator + n for w, n in zip(whole, fraction.numerators, strict=True)],
            fraction.denominator,
        )

    def _lift(
        self, inverse: NDArray[np.float64], places: Any, residual: NDArray[Any], known: int
    ) -> Scaled | None:
        """For a solution of at most 1. The matrix is split into limbs, whose products fit in 64 bits."""
        sizes, signs = np.abs(self._entries), np.sign(self._entries)
        limbs = [
            csr_array(((signs * (sizes >> shift & _BASE - 1)).astype(np.int64), places), inverse.shape)
            for shift in range(0, self._bits, DIGIT_BITS)
        ]
        residual = residual.astype(np.int64 if len(limbs) == 1 else object)
        bits = min(self._determinant_bits, known.bit_length() + 200) if known > 1 else self._determinant_bits
        digits = np.empty(((2 * bits - known.bit_length() + 1) // DIGIT_BITS + 2, len(residual)), np.int64)
        for digit in control.watched(digits):
            residual = residual * _BASE
            floats = np.rint(inverse @ residual.astype(np.float64))
            if not np.abs(floats).max() < 2 * _BASE:
                return None
            digit[:] = floats
            for place, limb in enumerate(limbs):
                residual -= (limb @ digit).astype(residual.dtype) << DIGIT_BITS * place
        return from_digits(digits, bits, known)

"""A matrix of integers times a vector of integers, exactly, by the fastest means that holds them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cournot.solver.exact.digits import digit_count, in_digits, joined
from cournot.solver.runtime import control
from cournot.solver.runtime.blas import threads_for

DIGIT_BITS = 16
_FEW_CELLS = 1200
_MOST_CELLS_IN_PYTHON = 4000
_MOST_BITS_IN_DIGITS = 256
"""If the matrix's entries have more bits than this, FLINT's long multiplication is faster."""
_CELLS_AT_ONCE = 20_000
"""The most cells in one product by FLINT, which cannot be interrupted."""


def times(matrix: NDArray[Any], vector: list[int], largest: int) -> list[int]:
    """The product of the matrix and the vector. No entry of the matrix may exceed `largest` in magnitude."""
    if matrix.size > _FEW_CELLS:
        if largest * sum(map(abs, vector)) < 2**63:
            return list((matrix @ vector).tolist())
        if min(vector) >= 0 and largest * len(vector) < 2 ** (53 - DIGIT_BITS):
            return times_in_digits(matrix[None], vector)
    if matrix.size <= _MOST_CELLS_IN_PYTHON:
        return list(matrix.astype(object) @ np.array(vector, object))
    # A long vector repays the work of cutting the matrix into digits too.
    is_long = largest.bit_length() <= _MOST_BITS_IN_DIGITS < max(vector).bit_length()
    if is_long and min(vector) >= 0 and len(vector) < 2**16:
        return times_in_digits(in_digits(matrix, largest, DIGIT_BITS), vector)
    from flint import fmpz_mat

    column = fmpz_mat(len(vector), 1, vector)
    rows = max(1, _CELLS_AT_ONCE // len(vector))
    blocks = (matrix[start : start + rows] for start in control.watched(range(0, len(matrix), rows)))
    products = (fmpz_mat(*block.shape, block.ravel().tolist()) * column for block in blocks)
    return [int(entry) for product in products for entry in product.entries()]


def times_in_digits(matrix: NDArray[Any], vector: list[int]) -> list[int]:
    """The product of a matrix, given by its digits, and a vector that is not negative.

    It is worked out in doubles with the vector's digits, and is exact so long as no sum reaches 2⁵³.
    """
    count = digit_count(max(vector), DIGIT_BITS)
    octets = b"".join([entry.to_bytes(2 * count, "little") for entry in vector])
    digits = np.frombuffer(octets, "<u2").reshape(len(vector), count).T.astype(np.float64)
    sums = np.zeros((count + len(matrix) - 1, matrix.shape[1]))
    product = np.empty((count, matrix.shape[1]))
    with threads_for(min(matrix.shape[1:]), "numpy"):
        for place, own in enumerate(control.watched(matrix)):
            sums[place : place + count] += np.matmul(digits, own.T.astype(np.float64), out=product)
    return joined(sums.astype(np.int64), DIGIT_BITS)

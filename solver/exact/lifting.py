"""A large dense system solved exactly at the speed of floats, by numerical lifting (Wan 2006).

Each step takes the next digit of the solution from a float inverse, and updates the residual exactly:

    z = round(β M⁻¹ r),    r ← β r − M z,    so that    M⁻¹ 1 = Σ z_k β^−k.

Once there are twice as many digits as det M has, continued fractions give back the rationals.
"""

from __future__ import annotations

import math
from typing import cast

import numpy as np
from numpy.typing import NDArray

from cournot.solver.exact.digits import Digits
from cournot.solver.exact.numbers import Scaled
from cournot.solver.exact.reconstruction import DIGIT_BITS, from_digits
from cournot.solver.runtime import control
from cournot.solver.runtime.blas import threads_for
from cournot.solver.runtime.jit import Kernel, kernel

_LARGEST_DIGIT = 1 << DIGIT_BITS + 1
_MOST_LIMBS = 32
_FASTER, _WORTH_COMPILING = 26, 100


def is_worthwhile(size: int) -> bool:
    """Whether a system of this size is solved sooner so than by FLINT, counting any wait for the compiler."""
    return size >= _WORTH_COMPILING or (size >= _FASTER and cast(Kernel, _next_digits).is_compiled)


def lift(limbs: Digits, expected: int = 1) -> Scaled | None:
    """The x with M x = 1, for integers M ≥ 0 in base β. None if floats fail, or an entry is over 2.

    If x's denominator is `expected` but for a small factor, half as many digits will do. If it is not, the
    result is None.
    """
    count, size = limbs.shape[:2]
    if count > _MOST_LIMBS:
        return None
    floats = sum(limb * 2.0 ** (DIGIT_BITS * (place - count)) for place, limb in enumerate(limbs))
    with threads_for(size, "numpy"):
        sign, logarithm = np.linalg.slogdet(floats)
        if not sign:
            return None
        inverse = np.linalg.inv(floats)
    bits = math.ceil(logarithm / math.log(2)) + size * DIGIT_BITS * count + 8
    if bits < 0:
        return None
    if expected > 1:
        bits = min(bits, expected.bit_length() + 64)
    residual = np.zeros((count + 1, size), np.int64)
    residual[0] = 1
    digits = np.empty(((2 * bits - expected.bit_length() + 1) // DIGIT_BITS + 2, size), np.int64)
    limbs, budget = np.ascontiguousarray(limbs), max(10**8 // limbs.size, 1)
    for start in range(0, len(digits), budget):
        control.checkpoint()
        if not _next_digits(inverse, limbs, residual, digits[start : start + budget]):
            return None
    return from_digits(digits, bits, expected)


@kernel(fastmath={"contract", "reassoc"})
def _next_digits(
    inverse: NDArray[np.float64],
    limbs: Digits,
    residual: NDArray[np.int64],
    digits: NDArray[np.int64],
) -> bool:
    """M and r are held in base β, lowest limb first. The top limb of r takes the sign and any excess."""
    top, size = limbs.shape[:2]
    rounded, digit = np.empty(size), np.empty(size, np.int32)
    for step in range(len(digits)):
        for i in range(size):
            value = 0.0
            for limb in range(top + 1):
                value = value / (1 << DIGIT_BITS) + residual[limb, i]
            rounded[i] = value * (1 << DIGIT_BITS)
        for i in range(size):
            value = 0.0
            for j in range(size):
                value += inverse[i, j] * rounded[j]
            if not abs(value) < _LARGEST_DIGIT:
                return False
            digits[step, i] = digit[i] = round(value)
        for i in range(size):
            below = carry = 0
            for limb in range(top):
                total = below + carry
                for j in range(size):
                    total -= limbs[limb, i, j] * digit[j]  # Numba widens these to 64 bits.
                below = residual[limb, i]
                carry = (
                    total + (1 << DIGIT_BITS - 1)
                ) >> DIGIT_BITS  # Limbs of both signs keep a small r small.
                residual[limb, i] = total - (carry << DIGIT_BITS)
            residual[top, i] = (residual[top, i] << DIGIT_BITS) + below + carry
    return True

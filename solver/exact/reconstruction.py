"""Rational numbers from their leading digits in base β, by continued fractions: the last step of lifting."""

from __future__ import annotations

from typing import Any

import numpy as np
from gmpy2 import mpz
from numpy.typing import NDArray

from cournot.solver.exact.digits import joined
from cournot.solver.exact.numbers import Scaled
from cournot.solver.runtime import control

DIGIT_BITS = 24
"""Of β. A product of two digits then leaves room in 64 bits for a sum of thousands."""


def from_digits(digits: NDArray[np.int64], bits: int, known: int = 1) -> Scaled | None:
    """The rationals whose digits after the point are the columns, over a multiple of `known` of up to `bits`.

    The first one's denominator is nearly all of the common one, so that the others need few steps or none.
    """
    common, numerators = mpz(known), list[Any]()
    for expansion in control.watched(joined(digits[::-1], DIGIT_BITS)):
        spare = common.bit_length() - known.bit_length()  # What is known needs no digits.
        point = DIGIT_BITS * len(digits) - spare
        one, scaled = mpz(1) << point, (expansion >> spare) * common
        # Euclid's algorithm, in which remainder ≡ ± factor × the scaled expansion (mod one).
        before, remainder, earlier, factor = one, scaled & one - 1, mpz(0), mpz(1)
        while remainder.bit_length() > bits + 8:
            quotient, rest = divmod(before, remainder)
            before, remainder, earlier, factor = remainder, rest, factor, earlier + quotient * factor
        if factor > 1:
            common, scaled = common * factor, scaled * factor
            numerators = [own * factor for own in numerators]
        if common.bit_length() > bits:
            return None
        numerators.append(scaled + (one >> 1) >> point)
    return Scaled(list(map(int, numerators)), int(common))

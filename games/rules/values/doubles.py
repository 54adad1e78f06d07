"""The fractions behind doubles that Python computed before the rules could keep them exact."""

from __future__ import annotations

import math
import sys
from decimal import Decimal
from fractions import Fraction

_SIMPLE = 10_000
"""The largest denominator that is recovered from a double."""
_ERROR = 2e-15
"""What a few operations leave in a double, as a share of 1 or of the double if that is larger."""


def fraction_behind(value: float | Decimal) -> Fraction | None:
    """The simple fraction that became this double, as in `1/3` or `0.1 * 3`, or None if there is none.

    A decimal counts if it is a double as JSON writes it.
    """
    double, written = float(value), Decimal(str(value))
    if not math.isfinite(double) or written != Decimal(repr(double)):
        return None
    digits = len(written.normalize().as_tuple().digits)
    if digits < sys.float_info.dig:  # A short decimal is as its author wrote it.
        return None
    simple = Fraction(double).limit_denominator(_SIMPLE)
    allowed = _ERROR * max(abs(double), 1) if digits > sys.float_info.dig else 0
    near = abs(float(simple) - double) <= allowed
    return simple if near and 0 < abs(simple.numerator) <= _SIMPLE**2 else None

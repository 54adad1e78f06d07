"""Arithmetic on whole columns of rational numbers, in integers that are sized so as never to overflow.

These are short cuts. Each gives None where it does not apply, and the caller then uses arithmetic.py once
for each distinct combination of values, which is also how any error comes to be reported.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from cournot.games.rules.limits import spend_on_array
from cournot.games.rules.values.arithmetic import ARITHMETIC, COMPARISONS, MOST_BITS
from cournot.games.rules.values.columns import (
    LONGEST,
    Array,
    Numbers,
    aligned,
    as_numbers,
    group,
    over,
    short_multiple,
    wide_enough,
)


def _operands(values: Sequence[Any]) -> list[Numbers] | None:
    if Numbers not in map(type, values):
        return None
    columns = [column for column in map(as_numbers, values) if column is not None]
    if len(columns) < len(values) or any(max(c.bound, c.denominator) >= LONGEST for c in columns):
        return None
    spend_on_array(len(columns) * (max(map(len, columns)) + 500))
    return columns


def calculate(sign: str, a: Any, b: Any) -> Numbers | None:
    operands = _operands((a, b))
    if operands is None:
        return None
    left, right = operands
    if sign == "*":
        return multiply(left, right)
    if sign == "/":
        inverse = _inverse(right)
        return None if inverse is None else multiply(left, inverse)
    if sign == "**":
        bits = max(left.bound, left.denominator).bit_length()
        if type(b) is not int or not 0 <= b * bits <= MOST_BITS:
            return None
        return Numbers(wide_enough(left.numerators, left.bound ** max(b, 1)) ** b, left.denominator**b)
    if sign in ("&", "|", "^") and left.is_truth and right.is_truth:
        return Numbers(ARITHMETIC[sign](left.numerators, right.numerators))
    (x, y), unit = aligned(operands, headroom=2)
    if sign in COMPARISONS:
        return Numbers(COMPARISONS[sign](x, y))
    if sign in ("+", "-") or (sign in ("//", "%") and y.all()):
        return Numbers(ARITHMETIC[sign](x, y), 1 if sign == "//" else unit)
    return None


def multiply(a: Numbers, b: Numbers) -> Numbers:
    bound = a.bound * b.bound
    product = wide_enough(a.numerators, bound) * wide_enough(b.numerators, bound)
    return Numbers(product, a.denominator * b.denominator)


def _inverse(column: Numbers) -> Numbers | None:
    groups = group([column])
    divisors = column.numerators[groups.firsts].tolist()
    unit = short_multiple(divisors) if all(divisors) else None
    if unit is None:
        return None
    inverses = over([column.denominator * (unit // divisor) for divisor in divisors], 1)
    return Numbers(inverses.numerators[groups.of_row], unit)


def absolute(value: Any) -> Numbers | None:
    if type(value) is not Numbers:
        return None
    return Numbers(abs(wide_enough(value.numerators, value.bound)), value.denominator)


def _side_by_side(values: Sequence[Any]) -> tuple[list[Array], int] | None:
    """Truth values are left out, since ordering must keep True apart from 1."""
    operands = _operands(values)
    if operands is None or any(column.is_truth for column in operands):
        return None
    return aligned(operands) if short_multiple(column.denominator for column in operands) else None


def extreme(values: Sequence[Any], largest: bool) -> Numbers | None:
    found = _side_by_side(values)
    if found is None:
        return None
    (best, *others), unit = found
    for other in others:
        best = np.maximum(best, other) if largest else np.minimum(best, other)
    return Numbers(best, unit)


def ordered(values: Sequence[Any]) -> list[Numbers] | None:
    found = _side_by_side(values)
    if found is None:
        return None
    arrays, unit = found
    return [Numbers(row, unit) for row in np.sort(np.broadcast_arrays(*arrays), axis=0)]


def where(test: Array, if_true: Any, if_false: Any) -> Numbers | None:
    """Each row's own one of two numbers."""
    columns = [column for column in map(as_numbers, (if_true, if_false)) if column is not None]
    if len(columns) < 2 or any(c.is_truth or max(c.bound, c.denominator) >= LONGEST for c in columns):
        return None
    spend_on_array(3 * len(test))
    (first, second), unit = aligned(columns)
    return Numbers(np.where(test, first, second), unit)

"""Arithmetic on single numbers: exact, and refused before a number grows too long.

A number is an `int` if it is whole and else a `Fraction`. The only floats are the two infinities. Any other
`numbers.Number` passes through its own operators, so a parameter may be given as a symbol.
"""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cournot.games.rules.errors import RuleError
from cournot.games.rules.limits import spend
from cournot.solver.runtime.limits import DIGITS

MOST_BITS = int(DIGITS * math.log2(10))

_rounded: ContextVar[set[str]] = ContextVar("rounded")


@contextmanager
def noting_rounding() -> Iterator[set[str]]:
    """Gives the names of the functions that round within it."""
    token = _rounded.set(set())
    try:
        yield _rounded.get()
    finally:
        _rounded.reset(token)


def is_number(value: object) -> bool:
    return type(value) is int or isinstance(value, numbers.Number)


def require_bits(bits: float) -> None:
    if bits > MOST_BITS:
        raise RuleError(f"this number would have over {DIGITS:,} digits, the limit")


def tidy(value: Any) -> Any:
    """The result of an operation, as the language holds it."""
    kind = type(value)
    if kind is int:
        if value.bit_length() > MOST_BITS:
            require_bits(value.bit_length())
    elif kind is Fraction:
        bits = max(value.numerator.bit_length(), value.denominator.bit_length())
        require_bits(bits)
        spend(8 + bits // 16)
        return value.numerator if value.denominator == 1 else value
    elif kind is float and not math.isinf(value):
        if math.isnan(value):
            raise RuleError("this arithmetic with infinity has no value")
        # As everywhere in cournot, a double stands for the shortest decimal that gives it back.
        return tidy(Fraction(Decimal(repr(value))))
    return value


def rounded(name: str, function: Callable[..., float], *arguments: Any) -> Any:
    """A function that has no exact value, computed in doubles."""
    if not all(map(is_number, arguments)):
        raise RuleError(f"{name} needs numbers")
    _rounded.get().add(name)
    try:
        return tidy(function(*map(float, arguments)))
    except (ValueError, ZeroDivisionError):
        raise RuleError(f"{name} has no real value at {', '.join(map(str, arguments))[:60]}") from None
    except OverflowError:
        raise RuleError(f"{name} is computed in doubles, and this is too large for one") from None


def nearest_double(value: int | Fraction) -> Any:
    return tidy(float(value)) if -(10**300) < value < 10**300 else value


def _divide(a: Any, b: Any) -> Any:
    return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b


def _power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, int):
        return rounded("a fractional power", math.pow, base, exponent)
    if isinstance(base, int | Fraction):
        largest = max(abs(base.numerator), base.denominator)
        if largest > 1:
            require_bits(min(abs(exponent), MOST_BITS + 1) * math.log2(largest))
        return Fraction(base) ** exponent
    return base**exponent


def _shift_left(a: Any, b: Any) -> Any:
    require_bits(b)
    return a << b


ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "**": _power,
    "//": operator.floordiv,
    "%": operator.mod,
    "<<": _shift_left,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _with_infinity(sign: str, a: Any, b: Any) -> Any:
    """Python would round the finite operand to a double, though only its sign bears on the result."""
    signs = [(each > 0) - (each < 0) if isinstance(each, int | Fraction) else each for each in (a, b)]
    result = ARITHMETIC[sign](*signs)
    return a if sign == "%" and math.isfinite(result) else result


def calculate(sign: str, a: Any, b: Any) -> Any:
    try:
        if (type(a) is float or type(b) is float) and sign in ("+", "-", "*", "/", "//", "%"):
            return tidy(_with_infinity(sign, a, b))
        return tidy(ARITHMETIC[sign](a, b))
    except ZeroDivisionError:
        raise RuleError("this divides by zero; treat that case apart, as in x / y if y else 0") from None

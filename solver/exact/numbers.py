"""Exact numbers, singly and as integer vectors over one denominator."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from numbers import Rational
from operator import mul
from typing import NamedTuple, cast

from cournot.solver.runtime import control, limits
from cournot.solver.runtime.errors import InputError

Number = Fraction | float
"""A `Fraction` is exactly known, and a `float` is not."""

ZERO = Fraction(0)
ONE = Fraction(1)
_LONG = 2**2000


class Symbolic:
    """A function of a parameter that stands where a number would, while a game is built for regimes."""

    def used_as_key(self) -> None:
        """Record that it is a key in a user's mapping or set, where it may come to equal another key."""
        raise NotImplementedError


class Scaled(NamedTuple):
    """Fractions over one positive denominator: sums and comparisons then need no gcd."""

    numerators: list[int]
    denominator: int

    @classmethod
    def of(cls, values: Sequence[Fraction | int]) -> Scaled:
        denominators = [value.denominator for value in values]
        common = math.lcm(*(distinct := set(denominators)))
        if common == 1:
            return cls([value.numerator for value in values], 1)
        factors = {denominator: common // denominator for denominator in distinct}
        return cls([v.numerator * factors[d] for v, d in zip(values, denominators, strict=True)], common)

    def dot(self, values: Scaled) -> int:
        """The numerator of the dot product. Long values are often equal, as on a support, so those are
        grouped.
        """
        if values.denominator < _LONG:
            return sum(map(mul, self.numerators, values.numerators))
        weights = Counter[int]()
        for weight, value in zip(self.numerators, values.numerators, strict=True):
            weights[value] += weight
        return sum(map(mul, weights.values(), weights))

    def fractions(self) -> list[Fraction]:
        if self.denominator < _LONG:
            return [Fraction(n, self.denominator) if n else ZERO for n in self.numerators]
        return list(_long_fractions(*self))


@Rational.register
class _LowestTerms(NamedTuple):
    """`Fraction` copies any rational without reducing it again."""

    numerator: int
    denominator: int


def _long_fractions(numerators: Sequence[int], denominator: int) -> Iterator[Fraction]:
    """One long gcd, with the numerators' product, finds every factor that any shares with the denominator."""
    from gmpy2 import gcd, mpz

    modulus, product = mpz(denominator), mpz(1)
    for numerator in control.watched(filter(None, numerators)):
        product = product * numerator % modulus
    shared = gcd(product, modulus)
    for numerator in numerators:
        unit = int(gcd(numerator, shared))
        lowest = _LowestTerms(numerator // unit, denominator // unit)
        yield Fraction(cast(Rational, lowest)) if numerator else ZERO


def common_denominator(denominators: Iterable[int], count: int) -> int:
    """The least common denominator of `count` numbers from a user, refused before it grows too long."""
    most_digits = limits.TOTAL_DIGITS // max(count, 1)
    common = 1
    for denominator in set(denominators):
        common = math.lcm(common, denominator)
        if common.bit_length() * math.log10(2) > most_digits:
            raise InputError(
                f"these {count:,} numbers have a common denominator of over {most_digits:,} digits, the "
                "limit for so many; round them to a fixed number of decimals"
            )
    return common


def fraction_text(value: Fraction) -> str:
    """`str(value)`, also beyond the 4,300 digits at which Python refuses to print an integer."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) < 2000:
        return str(value)
    import gmpy2

    return str(gmpy2.mpq(value.numerator, value.denominator))

"""One player's payoffs in a table, as integers over one denominator."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import TYPE_CHECKING, Any

from cournot.solver.exact.numbers import Symbolic

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from cournot.solver.exact.digits import Digits

SMALL = 400
"""Up to this many cells, lists beat numpy, and the command line need not load it."""

_ROOMY = 2**61
"""Integers below this can be shifted and negated in int64."""


def integer_array(values: Sequence[int]) -> NDArray[Any]:
    """Of int64 if they fit, else of Python integers."""
    import numpy as np

    try:
        return np.array(values, np.int64)
    except OverflowError:
        return np.array(values, object)


def magnitude(integers: NDArray[Any]) -> int:
    """The largest absolute value, and at least 1."""
    return max(int(integers.max()), -int(integers.min()), 1)


class Tensor:
    """Held as a flat row-major list or as an array, whichever it was given; each is made on demand."""

    def __init__(self, shape: Sequence[int], cells: list[int] | NDArray[Any], denominator: int = 1) -> None:
        self.shape = tuple(shape)
        self.size = math.prod(shape)
        self.denominator = denominator
        self._source = cells

    @cached_property
    def cells(self) -> list[int]:
        return self._source if isinstance(self._source, list) else self._source.ravel().tolist()

    @cached_property
    def array(self) -> NDArray[Any]:
        """Of int64 where that is safe, else of Python integers."""
        import numpy as np

        kind = np.int64 if self.magnitude() < _ROOMY else object
        return self._as_given.astype(kind, copy=False).reshape(self.shape)

    @cached_property
    def _as_given(self) -> NDArray[Any]:
        return integer_array(self._source) if isinstance(self._source, list) else self._source

    def rows(self) -> list[list[int]]:
        width = self.shape[-1]
        return [self.cells[start : start + width] for start in range(0, self.size, width)]

    @cached_property
    def is_symbolic(self) -> bool:
        """Whether the cells were computed from a parameter, so that no array of integers can hold them."""
        kinds = set(map(type, self._source)) if isinstance(self._source, list) else ()
        return any(issubclass(kind, Symbolic | Fraction) for kind in kinds)

    def __neg__(self) -> Tensor:
        if self.size <= SMALL or self.is_symbolic:
            return Tensor(self.shape, [-cell for cell in self.cells], self.denominator)
        return _Opposite(self)

    def same_cells(self, other: Tensor) -> bool:
        return self.cells == other.cells if self.size <= SMALL else bool((self.array == other.array).all())

    def at(self, actions: Sequence[NDArray[Any]]) -> NDArray[Any]:
        """Some cells, given each player's action in each of them."""
        cells: NDArray[Any] = self.array[tuple(actions)]
        return cells

    def sample(self, positions: Sequence[int]) -> list[int]:
        """Some cells, by their positions in row-major order."""
        if self.size <= SMALL:
            return list(map(self.cells.__getitem__, positions))
        import numpy as np

        return list(self.at(np.unravel_index(positions, self.shape)).tolist())

    def digits(self, index: Any, bits: int) -> Digits:
        """The cells at this index of the array, in digits of so many bits."""
        from cournot.solver.exact.digits import in_digits

        cells = self.array[index]
        return in_digits(cells, magnitude(cells), bits)

    def extremes(self) -> tuple[int, int]:
        """The least cell and the greatest."""
        if self.size <= SMALL:
            return min(self.cells), max(self.cells)
        return self._extremes

    @cached_property
    def _extremes(self) -> tuple[int, int]:
        return int(self._as_given.min()), int(self._as_given.max())

    def magnitude(self) -> int:
        """The largest absolute value, and at least 1."""
        least, greatest = self.extremes()
        return max(greatest, -least, 1)

    def mirrors(self, other: Tensor, a: int, b: int) -> bool:
        """Whether this becomes the other when the players a and b change places."""
        return bool((self.array.swapaxes(a, b) == other.array).all())

    def normalised(self) -> Tensor:
        """Shifted to a least cell of 0 and divided by the gcd: the same for every shift and scale."""
        if self.size <= SMALL:
            least = min(self.cells)
            cells = [cell - least for cell in self.cells]
            unit = math.gcd(*cells)
            return Tensor(self.shape, [cell // unit for cell in cells] if unit > 1 else cells)
        least, greatest = self.extremes()
        array = self.array - least if least else self.array
        flat = array.ravel()
        unit = 0
        for start in range(0, self.size, SMALL):
            unit = math.gcd(unit, *flat[start : start + SMALL].tolist())
            if unit == 1:
                break
        tensor = Tensor(self.shape, array // unit if unit > 1 else array)
        tensor._extremes = 0, (greatest - least) // (unit or 1)
        return tensor

    def floats(self) -> NDArray[Any]:
        """The cells over the largest of their magnitudes."""
        import numpy as np

        largest = self.magnitude()
        scaled = self.array.astype(np.float64) / float(largest) if largest < 2**1000 else self.array / largest
        return np.ascontiguousarray(scaled, dtype=np.float64)

    def rough_floats(self) -> NDArray[Any]:
        """The same for a guess, which is checked exactly. The last digits depend on how cells are held."""
        return self.floats()

    def contract(self, weights: Sequence[Sequence[int] | None]) -> list[int]:
        """Sum over each axis with its weights, leaving the one axis whose weights are None."""
        if self.size <= SMALL:
            return self._contract_lists(weights)
        import numpy as np

        from cournot.solver.exact.products import times

        array, largest = np.moveaxis(self.array, weights.index(None), 0), self.magnitude()
        for vector in reversed([vector for vector in weights if vector is not None]):
            support = [i for i, weight in enumerate(vector) if weight]
            factors = [vector[i] for i in support]
            product = times(array[..., support].reshape(-1, len(support)), factors, largest)
            array = np.array(product, dtype=object).reshape(array.shape[:-1])
            largest *= sum(map(abs, factors))
        totals: list[int] = array.tolist()
        return totals

    def _contract_lists(self, weights: Sequence[Sequence[int] | None]) -> list[int]:
        cells, stride = self.cells, 1
        for vector, width in zip(reversed(weights), reversed(self.shape), strict=True):
            if vector is None:
                stride = width
                continue
            block = width * stride
            cells = [
                sum(map(mul, cells[start + offset : start + block : stride], vector))
                for start in range(0, len(cells), block)
                for offset in range(stride)
            ]
        return cells


class _Opposite(Tensor):
    """The other player's payoffs in a large zero-sum table. Most questions go to the original."""

    def __init__(self, original: Tensor) -> None:
        self.shape, self.size, self.denominator = original.shape, original.size, original.denominator
        self._original = original

    @cached_property
    def _source(self) -> NDArray[Any]:  # type: ignore[override]
        return -self._original.array

    is_symbolic = False

    def __neg__(self) -> Tensor:
        return self._original

    def extremes(self) -> tuple[int, int]:
        least, greatest = self._original.extremes()
        return -greatest, -least

    def at(self, actions: Sequence[NDArray[Any]]) -> NDArray[Any]:
        return -self._original.at(actions)

    def rough_floats(self) -> NDArray[Any]:
        return -self._original.rough_floats()

    def contract(self, weights: Sequence[Sequence[int] | None]) -> list[int]:
        return [-total for total in self._original.contract(weights)]

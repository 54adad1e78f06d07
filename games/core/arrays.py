"""Payoff arrays, from nested lists or numpy, read exactly."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from pydantic_core import to_json

from cournot.games.core.numbers import read_ratio
from cournot.solver.exact.numbers import common_denominator
from cournot.solver.forms.tensor import Tensor
from cournot.solver.runtime import control, limits
from cournot.solver.runtime.errors import InputError, quote

_Written = TypeVar("_Written")

_LONGEST = 10**limits.DIGITS
_FEW_DOUBLES = 100
"""Up to this many are read sooner one by one."""
_SHORT = r"-?[0-9]{1,30}+(?:\.[0-9]{1,30}+)?+"
_SHORT_DECIMALS = re.compile(rf"(?:{_SHORT},)*+")
_SHORT_EXPONENT = re.compile(rf"{_SHORT}[eE][+-]?[0-9]{{1,2}}")


def is_array(data: object) -> bool:
    return isinstance(data, list | tuple) or (hasattr(data, "__array__") and getattr(data, "ndim", 1) > 0)


def is_frame(data: object) -> bool:
    """Told by its attributes, so that pandas need not be installed."""
    return hasattr(data, "columns") and hasattr(data, "iloc")


def is_series(data: object) -> bool:
    return hasattr(data, "iloc") and not is_frame(data)


def has_labels(data: Any) -> bool:
    """Whether it is a pandas series whose index names its entries. Row numbers, even filtered, do not."""
    if not is_series(data) or data.index.nlevels > 1 or not data.index.is_unique:
        return False
    index = data.index
    return index.name is not None or index.dtype.kind not in "iu" or not index.is_monotonic_increasing


def read_tensor(data: Any, players: int) -> Tensor:
    """An array with one axis for each player."""
    if hasattr(data, "__array__"):
        return _from_numpy(data, players)
    shape = _shape(data, players)
    rows = [data]
    for axis, length in enumerate(shape):
        for position, row in enumerate(rows):
            if not is_array(row) or len(row) != length:
                found = f"this one has {len(row)}" if is_array(row) else f"this is {quote(row)}"
                raise InputError(
                    f"the table is ragged: the first list at this level has {length} entries, and {found}",
                    *_place(position, shape[:axis]),
                )
        rows = [item for row in rows for item in row]
    return tensor_of(shape, rows)


def tensor_of(shape: Sequence[int], cells: list[Any]) -> Tensor:
    """From its cells in row-major order, each anything that `read_number` takes."""
    types = set(map(type, cells))
    if types == {int} and min(cells) > -_LONGEST and max(cells) < _LONGEST:
        return Tensor(shape, cells)
    if types <= {str, float, Decimal, int} and (tensor := _from_short_decimals(shape, _texts(cells))):
        return tensor
    read = lru_cache(maxsize=1 << 16)(read_ratio) if types == {str} else read_ratio
    ratios: list[tuple[int, int]] = []
    try:
        for start in range(0, len(cells), 1 << 16):
            control.checkpoint()
            ratios.extend(map(read, cells[start : start + (1 << 16)]))
    except InputError as error:
        raise InputError(error.cause, *_place(len(ratios), shape)) from None
    denominators = {denominator for _, denominator in ratios}
    common = common_denominator(denominators, len(cells))
    factors = {denominator: common // denominator for denominator in denominators}
    return Tensor(shape, [numerator * factors[denominator] for numerator, denominator in ratios], common)


def written_cells(tensor: Tensor, write: Callable[[Fraction], _Written]) -> list[_Written]:
    """The payoffs in row-major order. `write` is called once for each distinct one."""
    control.checkpoint()
    written = {cell: write(Fraction(cell, tensor.denominator)) for cell in set(tensor.cells)}
    return list(map(written.__getitem__, tensor.cells))


def _texts(cells: list[Any]) -> list[str]:
    """Each cell as it is written, with any short exponent spelt out."""
    try:
        texts = list(map(str, cells))
    except ValueError:  # An integer too long to print.
        return []
    for position in [position for position, text in enumerate(texts) if "e" in text or "E" in text]:
        if _SHORT_EXPONENT.fullmatch(texts[position]):
            texts[position] = format(Decimal(texts[position]), "f")
    return texts


def _from_short_decimals(shape: Sequence[int], cells: list[str]) -> Tensor | None:
    """A fast path for plain decimals: one regular expression checks them all, and no `Fraction` is made."""
    joined = ",".join(cells) + ","
    if joined.count(",") != len(cells) or not _SHORT_DECIMALS.fullmatch(joined):
        return None
    if "." not in joined:
        return Tensor(shape, list(map(int, cells)))
    decimals = [cell.partition(".")[2] for cell in cells]
    places = max(map(len, decimals))
    scales = [10 ** (places - own) for own in range(places + 1)]
    digits = joined.replace(".", "").split(",")[:-1]
    numerators = [int(whole) * scales[len(own)] for whole, own in zip(digits, decimals, strict=True)]
    unit = math.gcd(10**places, *numerators)
    return Tensor(
        shape, [cell // unit for cell in numerators] if unit > 1 else numerators, 10**places // unit
    )


def _shape(data: Any, players: int) -> list[int]:
    shape: list[int] = []
    while len(shape) < players:
        if not is_array(data):
            raise InputError(
                f"expected a list, not {quote(data)}: payoffs nest one level for each player, here {players}",
                *[0] * len(shape),
            )
        if not len(data):
            raise InputError("this list is empty, but every player needs an action", *[0] * len(shape))
        shape.append(len(data))
        data = data[0]
    if is_array(data):
        raise InputError(
            f"expected a number, not a list: payoffs nest one level for each player, here {players}; "
            'a table with a pair in each cell goes under "pairs"',
            *[0] * players,
        )
    limits.require(math.prod(shape) * players, limits.PAYOFFS, "payoffs")
    return shape


def _place(position: int, shape: Sequence[int]) -> list[int]:
    place = []
    for length in reversed(shape):
        position, index = divmod(position, length)
        place.append(index)
    return place[::-1]


def _from_numpy(data: Any, players: int) -> Tensor:
    import numpy as np

    if np.ma.is_masked(data):
        raise InputError("the array has masked cells, but every cell needs a payoff")
    array = np.asarray(data)
    shape = _shape(array, players)
    if array.dtype.kind in "iu":
        return Tensor(shape, array.copy())
    if array.dtype == np.float64:
        # Short decimals, the usual case, are recovered at once. No two of 15 digits share a double.
        largest = float(np.abs(array).max())
        for places in range(16):
            if not largest * 10**places < 1e15:
                break
            scaled = np.rint(array * 10**places)
            if (scaled / 10**places == array).all():
                return Tensor(shape, scaled.astype(np.int64), 10**places)
        if array.size > _FEW_DOUBLES and (tensor := _from_doubles(array)):
            return tensor
        return tensor_of(shape, array.ravel().tolist())
    return tensor_of(shape, list(array.flat))


def _from_doubles(array: Any) -> Tensor | None:
    """Each double stands for the shortest decimal that gives it back. None unless all are of a usual size.

    The JSON writer finds those decimals ten times as fast as `repr` does, and numpy reads them all at once.
    """
    import numpy as np

    from cournot.solver.forms.decimals import DecimalTensor

    flat = array.ravel()
    sizes = np.abs(flat)
    if not sizes.max() < 1e15 or sizes.min(where=sizes > 0, initial=1) < 1e-60:
        return None
    tiny = sizes < 1e-4  # These may be written with an exponent, so they are read one by one.
    text = to_json(np.where(tiny, 0.0, flat).tolist())[1:-1]
    characters = np.frombuffer(text + b",", np.uint8)
    places = np.flatnonzero(characters == ord(",")) - np.flatnonzero(characters == ord(".")) - 1
    digits = np.fromstring(text.replace(b".", b""), np.int64, sep=",")
    for position in np.flatnonzero(tiny & (sizes > 0)):
        mantissa, exponent = np.format_float_scientific(flat[position]).split("e")
        digits[position] = int(mantissa.replace(".", ""))
        places[position] = len(mantissa.partition(".")[2]) - int(exponent)
    return DecimalTensor.of(digits.reshape(array.shape), places.reshape(array.shape))

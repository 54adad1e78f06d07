"""Payoffs that were computed in floating point, where rounding error breaks what should be ties.

Payoffs are read exactly, so 0.1 + 0.2 beats 0.3. Such a near tie is between two actions of one player against
the same play of the others. It is reported if it can change an answer: if it decides the best reply, or if
neither action is strictly dominated and they tie a second time or one weakly dominates the other but for it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any

from cournot.games.core.model import whole
from cournot.games.core.numbers import read_number
from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import SMALL, Tensor
from cournot.solver.runtime import control, limits
from cournot.solver.runtime.errors import quote

Places = Annotated[int, whole(0, limits.DIGITS)]

_NOISE = 10**13
"""A difference is noise if the payoffs are this many times as large. Spreadsheets keep 15 digits."""
_DIGITS_KEPT = 10
_MOST_PAIRS = 100
"""Of the near ties that decide no best reply, this many are examined."""


def rounded(tensor: Tensor, places: int) -> Tensor:
    """To the nearest multiple of 10^-places, with halves away from zero, as spreadsheets round."""
    unit, old = 10**places, tensor.denominator
    if unit % old == 0 and not tensor.is_symbolic:
        return tensor
    sizes = ((2 * unit * abs(cell) + old) // (2 * old) for cell in tensor.cells)
    cells = [size if cell > 0 else -size for size, cell in zip(sizes, tensor.cells, strict=True)]
    common = math.gcd(unit, *cells)
    return Tensor(tensor.shape, [cell // common for cell in cells] if common > 1 else cells, unit // common)


def rounded_doubles(data: Any, places: int) -> Any:
    """A numpy array of doubles, rounded as `rounded` would but much faster. Other data is unchanged."""
    if type(data).__name__ != "ndarray" or data.dtype != "float64" or not data.size or places > 15:
        return data
    import numpy as np

    if not np.abs(data).max() < 1e13 / 10**places:
        return data
    scaled = np.abs(data) * 10**places
    sizes = np.floor(scaled + 0.5)
    # So near a half, the product's own rounding could decide.
    doubtful = np.abs(np.abs(sizes - scaled) - 0.5) <= scaled * 2**-50
    sizes[doubtful] = [
        math.floor(abs(read_number(value)) * 10**places + Fraction(1, 2)) for value in data[doubtful].tolist()
    ]
    return np.copysign(sizes, data) / 10**places


def settled(table: Table, places: int | None, warnings: list[str]) -> Table:
    """The table rounded to `places`. If that is None, a near tie that matters gets a warning instead."""
    if places is not None:
        return Table(table.players, table.actions, [rounded(tensor, places) for tensor in table.payoffs])
    for player, tensor in enumerate(table.payoffs):
        if tensor.denominator != 1 and (warning := next(_near_ties(table, player), None)):
            warnings.append(warning)
            break
    return table


def _near_ties(table: Table, player: int) -> Iterator[str]:
    tensor = table.payoffs[player]
    if tensor.is_symbolic or not (scale := _scale(tensor)):
        return
    if not (replies := _lines_with_near_ties(tensor, player, scale)):
        return
    cells, count, stride = tensor.cells, table.shape[player], math.prod(table.shape[player + 1 :])

    def start(reply: int) -> int:
        """The first cell of a line along the player's axis. The others' actions number such lines."""
        return reply // stride * stride * count + reply % stride

    def noise(first: int, second: int) -> bool:
        return abs(first - second) * _NOISE <= max(scale, abs(first))

    def payoffs_of(action: int) -> list[int]:
        return [cells[start(reply) + action * stride] for reply in range(tensor.size // count)]

    def is_dominated(own: list[int]) -> bool:
        places = [start(reply) for reply in range(len(own))]
        return any(
            all(cells[at + rival * stride] > cell for at, cell in zip(places, own, strict=True))
            for rival in range(count)
        )

    def matters(first: int, second: int) -> bool:
        own, other = payoffs_of(first), payoffs_of(second)
        clear = [a > b for a, b in zip(own, other, strict=True) if not noise(a, b)]
        return (len(clear) < len(own) - 1 or len(set(clear)) < 2) and not any(map(is_dominated, (own, other)))

    examined = 0
    for reply in replies:
        control.checkpoint()
        line = cells[start(reply) : start(reply) + count * stride : stride]
        best = max(line)
        ranked = [cell for cell in line if examined < _MOST_PAIRS or noise(best, cell)]
        for high, low in pairwise(sorted(set(ranked), reverse=True)):
            if noise(high, low) and (high == best or (examined := examined + 1) <= _MOST_PAIRS):
                pair = line.index(high), line.index(low)
                if high == best or matters(*pair):
                    yield _warning(table, player, pair, (high, low), scale)


def _scale(tensor: Tensor) -> int:
    """The size of the numbers behind the payoffs, as a numerator; 0 unless they are long decimals.

    That is the largest payoff, unless it is far above most of them, as a prohibitive penalty is.
    """
    denominator = tensor.denominator
    if pow(10, denominator.bit_length(), denominator):
        return 0
    largest = tensor.magnitude()
    if largest < _NOISE:
        return 0
    sample = sorted(map(abs, tensor.sample(range(0, tensor.size, tensor.size // 1009 + 1))))
    return min(largest, max(denominator, 100 * sample[len(sample) // 2]))


def _lines_with_near_ties(tensor: Tensor, player: int, scale: int) -> Sequence[int]:
    """Floats rule out most lines of a large table at once. Those with a tie for the best come first."""
    count = tensor.shape[player]
    if tensor.size <= SMALL or count == 1:
        return range(tensor.size // count)
    import numpy as np

    lines = np.sort(np.moveaxis(tensor.rough_floats(), player, -1).reshape(-1, count))
    near = np.diff(lines) * _NOISE <= 2 * np.maximum(scale / tensor.magnitude(), np.abs(lines[:, 1:]))
    at_best = near[:, -1]
    return [
        *np.flatnonzero(at_best).tolist(),
        *np.flatnonzero(near.any(axis=1) & ~at_best)[:_MOST_PAIRS].tolist(),
    ]


def _warning(table: Table, player: int, actions: Sequence[int], cells: Sequence[int], scale: int) -> str:
    denominator = table.payoffs[player].denominator
    first, second = (
        f"{(Decimal(cell) / denominator).normalize():.19g} for {quote(table.actions[player][action])}"
        for action, cell in zip(actions, cells, strict=True)
    )
    places = max(_DIGITS_KEPT - 1 - (Decimal(scale) / denominator).adjusted(), 0)
    return (
        f"Some payoffs of {quote(table.players[player])} seem to differ only by rounding error, such as "
        f"{first} and {second}. They were taken as different, which can change the equilibria. To make them "
        f'ties, set the game\'s "round" to {places} decimal places.'
    )

"""From a guess of the optimal face to a square system: its independent constraints and cells, in floats."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from cournot.solver.forms.tensor import magnitude
from cournot.solver.methods.correlated.incentives import Floats, Incentives, Indices
from cournot.solver.methods.correlated.interior import Face
from cournot.solver.runtime import control

_LEVEL = 1e-11
"""A slope in the objective that is this slight is taken for rounding error."""
_MOST_MOVES = 5


class Basis(NamedTuple):
    face: Face
    gains: NDArray[Any]
    """The face's constraints on its cells, in integers."""
    basic: Indices
    """The positions of independent constraints."""
    free: NDArray[np.bool_]
    """The cells whose weights those constraints and the total decide."""


def basis_of(incentives: Incentives, face: Face, worth: Floats) -> Basis:
    """The interior-point method misses a slight slope within a face, so any is followed to the edge."""
    largest = max(map(magnitude, incentives.exact))
    for _ in control.watched(range(_MOST_MOVES)):
        gains = incentives.exact_rows(face.rows, face.cells)
        floats = (gains / largest).astype(np.float64)
        basis = Basis(face, gains, *_independent(floats, face))
        direction = None if basis.free.all() else _uphill(floats[basis.basic], basis.free, worth[face.cells])
        if direction is None:
            break
        face = _edge(incentives, face, direction)
    return basis


def _uphill(gains: Floats, free: NDArray[np.bool_], worth: Floats) -> Floats | None:
    """A change of weights that keeps these gains and the total, and raises the objective."""
    equations = np.vstack([gains, np.ones(len(free))])
    *_, followers, singular = lapack.dgesv(equations[:, free], -equations[:, ~free])
    slopes = worth[~free] + worth[free] @ followers
    if singular or not np.abs(slopes).max() > _LEVEL * max(1, np.abs(followers).max()):
        return None
    direction = np.empty(len(free))
    direction[~free], direction[free] = slopes, followers @ slopes
    return direction


def _edge(incentives: Incentives, face: Face, direction: Floats) -> Face:
    """Move the weights until one of them is zero, or another constraint binds."""
    weights, change = np.zeros((2, incentives.size))
    weights[face.cells], change[face.cells] = face.weights, direction
    slacks, rises = -incentives.gains(weights), incentives.gains(change)
    slacks[face.rows] = np.inf
    to_cells, to_rows = -direction / face.weights, np.where(slacks > 0, rises / slacks, 0)
    moved = face.weights + direction / max(to_cells.max(), to_rows.max())
    if to_rows.max() > to_cells.max():
        rows, prices = np.append(face.rows, to_rows.argmax()), np.append(face.prices, _LEVEL)
        return Face(face.cells, moved, rows, prices)
    kept = np.arange(len(moved)) != to_cells.argmax()
    return face._replace(cells=face.cells[kept], weights=moved[kept])


def _independent(gains: Floats, face: Face) -> tuple[Indices, NDArray[np.bool_]]:
    """Rows that are independent, and as many cells and one more, as a mask.

    The weights lie in the rows' null space, so any one cell can be that last one. Rows with high prices
    are preferred, since they can best bear the error in the rest.
    """
    free = np.ones(len(face.cells), bool)
    if len(free) == 1:
        return np.arange(0), free
    others = np.delete(np.arange(len(face.cells)), face.weights.argmax())
    columns = gains[:, others]
    gram = columns.T @ columns
    _, order, rank, _ = lapack.dpstrf(gram, tol=1e-12 * gram.max(), lower=True)
    free[others[order[rank:] - 1]] = False
    rows = np.arange(len(gains))
    if rank:
        for place, other in enumerate(lapack.dgetrf(columns[:, order[:rank] - 1] * face.prices[:, None])[1]):
            rows[[place, other]] = rows[[other, place]]
    return rows[:rank], free

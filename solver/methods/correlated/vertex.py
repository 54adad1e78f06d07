"""The best correlated equilibrium, exactly, from a guess of its cells and binding constraints.

As many of each as are independent make a square system, which gives those cells' weights, and its transpose
gives those constraints' prices. Any others keep their values from floats, rounded (Ye 1992). Prices y ≥ 0
prove that no correlated equilibrium is worth more than the greatest entry of c − Gᵀy.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cournot.solver.exact.sparse_lifting import SparseSystem
from cournot.solver.forms.tensor import magnitude
from cournot.solver.methods.correlated.basis import Basis, basis_of
from cournot.solver.methods.correlated.incentives import Incentives
from cournot.solver.methods.correlated.interior import optimal_faces
from cournot.solver.runtime import control
from cournot.solver.runtime.blas import threads_for

_BITS = 40
"""The binary places to which floats are rounded."""


def best_weights(incentives: Incentives, totals: Sequence[int]) -> Iterator[list[int]]:
    """Guesses at the weights by cell. No equilibrium has a greater mean of `totals` than any of them."""
    exact = np.array(totals, object)
    floats = (exact / magnitude(exact)).astype(np.float64)
    if not (spread := floats.std()):
        return
    worth = (floats - floats.mean()) / spread
    faces = optimal_faces(incentives, worth)
    while True:
        with threads_for(1), np.errstate(all="ignore"):
            with control.stage("Finding the cells that are played"):
                face = next(faces, None)
            if not face or len(face.cells) < 2 or not len(face.rows):
                return
            with control.stage("Solving for those cells exactly"):
                basis = basis_of(incentives, face, worth)
                weights = _on_face(incentives, basis, exact, magnitude(exact) * Fraction(spread))
        if weights:
            yield weights


def _on_face(incentives: Incentives, basis: Basis, totals: NDArray[Any], unit: Fraction) -> list[int] | None:
    """Exact weights on the face, if exact prices prove them best. In floats, `unit` counted as 1."""
    face, gains, basic, free = basis
    largest = max(map(magnitude, incentives.exact))
    equations = np.vstack([gains[basic], np.full(len(face.cells), largest, gains.dtype)])
    system = SparseSystem(equations[:, free])

    shares = np.rint(face.weights / face.weights.sum() * 2**_BITS).astype(np.int64).astype(object)
    shares[free] = 0
    constants = -equations[:, ~free].astype(object) @ shares[~free]
    constants[-1] += largest << _BITS
    if not (solved := system.solve(constants.tolist())) or min(solved.numerators) < 0:
        return None
    shares *= solved.denominator
    shares[free] = solved.numerators

    # Totals are scaled up until whole prices are precise enough.
    scale = (largest << 2 * _BITS) // int(unit * 2**_BITS) + 1
    factors = [scale * unit / own for own in incentives.units]
    players = np.searchsorted(incentives.starts, face.rows, "right") - 1
    prices = np.array(
        [int(Fraction(y) * factors[p]) for y, p in zip(face.prices, players, strict=True)], object
    )
    prices[basic] = 0
    rest = scale * totals - incentives.exact_charges(face.rows, prices)
    solved = system.solve(rest[face.cells[free]].tolist(), transposed=True)
    if not solved:
        return None
    prices *= solved.denominator
    prices[basic] = solved.numerators[:-1]
    scale *= solved.denominator
    ceiling = (scale * totals - incentives.exact_charges(face.rows, prices)).max()
    weights = np.zeros(incentives.size, object)
    weights[face.cells] = shares
    proven = prices.min(initial=0) >= 0 and weights @ totals * scale >= ceiling * weights.sum()
    return list(weights) if proven else None

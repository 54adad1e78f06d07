"""Which cells and constraints matter in the best correlated equilibrium, by an interior-point method.

    maximise c · x,  with  G x + s = 0,  Σ x = n  and  x, s ≥ 0;   its dual has  Gᵀy + t − z = c,  y, z ≥ 0.

Where the players' interests are opposed, a third of the cells are played, and the simplex method needs
thousands of dense pivots. This is Mehrotra's predictor-corrector method with Gondzio's further correctors,
started from a rough solution. Each step factorises a dense matrix with a row for each cell, so it works on
just the cells that may be played: those whose z is near zero. No step takes another's z to zero.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from cournot.solver.methods.correlated.incentives import Floats, Incentives, Indices
from cournot.solver.methods.correlated.screening import Rough, rough_solution
from cournot.solver.runtime import control

_MOST_STEPS = 60
_MOST_CELLS = 8000
"""The most cells in the dense matrix, which then takes half a gigabyte."""
_STARTS = ((1e-3, 0.5), (1.0, 50.0))
"""The first gap, and the z below which a cell is worked on at first, both as shares of typical values.

The second start hardly trusts the rough solution, and is tried if the first one stalls."""
_NEAREST = 0.1
"""The same share for z at the end."""
_PATIENCE = 8
"""A start has stalled when this many steps have not halved the gap."""
_SEPARATED = 300
"""The search ends when, of each variable and its dual slack, one is this many times the other."""
_CORRECTORS = 2


class Face(NamedTuple):
    cells: Indices
    """The cells that are played."""
    weights: Floats
    """The weights of those cells."""
    rows: Indices
    """The constraints that bind."""
    prices: Floats
    """The dual prices of those constraints."""


class _Step(NamedTuple):
    x: Floats
    s: Floats
    y: Floats
    z: Floats
    t: float
    primal: float
    dual: float
    """How far each side can go before it leaves the positive numbers."""
    hemmed_in: bool
    """Whether cells that are not worked on cut the dual's step short."""


def optimal_faces(incentives: Incentives, worth: Floats) -> Iterator[Face]:
    """Guesses at the cells and the binding constraints of the optimum.

    A tiny weight or price looks like zero at first, so the path goes on if a guess is not taken.
    """
    rough = rough_solution(incentives, worth)
    for start in _STARTS:
        path, gaps, tried = _Path(incentives, worth, rough, *start), [], set()
        for _ in control.watched(range(_MOST_STEPS)):
            if not 0 < len(path.cells) <= _MOST_CELLS or not path.advance():
                break
            if (face := path.face()) and (key := (*sorted(face.cells), -1, *face.rows)) not in tried:
                tried.add(key)
                yield face
            gaps.append(path.gap())
            if start != _STARTS[-1] and len(gaps) > _PATIENCE and gaps[-1] > gaps[-1 - _PATIENCE] / 2:
                break
            path.exchange_cells()
        if tried:
            return


class _Path:
    """x and z are held for `cells` alone, and y and s for the `rows` that are not all zero."""

    def __init__(self, incentives: Incentives, worth: Floats, rough: Rough, gap: float, near: float) -> None:
        self.incentives, self.worth, self.rows, self.near = incentives, worth, incentives.deviations, near
        x, y, self.t = rough.weights, rough.prices[self.rows], rough.level
        z, s = self._slacks(y), -incentives.gains(x)[self.rows]
        # Typical sizes, in which each variable is compared with its dual slack.
        self.x_unit, self.y_unit = ((own @ own + 1e-6) / (own.sum() + 1e-3) for own in (x, y))
        self.z_unit, self.s_unit = (np.abs(own).mean() + 1e-6 for own in (z, s))
        self.width = self.z_unit
        """The unit of a z that is near zero. It grows if the prices must move further than was expected."""
        self.first_gap = gap * self.x_unit * self.z_unit
        self.y, self.s = self._centred(y, s, self.y_unit / self.s_unit)
        self.cells = np.flatnonzero(np.minimum(z, self._slacks(self.y)) < self.z_unit * near)
        self.x, self.z = self._centred(x[self.cells], z[self.cells], self.x_unit / self.z_unit)

    def advance(self) -> bool:
        """One step towards the optimum. False if the matrix is singular in floats."""
        x, s, y, z, gap = self.x, self.s, self.y, self.z, self.gap()
        if not gap > 1e-20 * self.first_gap or not (newton := self._newton()):
            return False
        step = newton(-x * z, -y * s)
        target = gap * (np.concatenate(self._products(step, 0)).mean() / gap) ** 3
        changes = target - x * z - step.x * step.z, target - y * s - step.y * step.s
        step = newton(*changes)
        for _ in range(_CORRECTORS):
            cells, rows = (
                np.maximum(own.clip(target / 10, target * 10) - own, -10 * target)
                for own in self._products(step, 0.2)
            )
            changes = changes[0] + cells, changes[1] + rows
            longer = newton(*changes)
            if longer.primal + longer.dual < step.primal + step.dual + 0.02:
                break
            step = longer
        primal, dual = 0.99 * step.primal, 0.99 * step.dual
        self.x, self.s = x + primal * step.x, s + primal * step.s
        self.y, self.z, self.t = y + dual * step.y, z + dual * step.z, self.t + dual * step.t
        if step.hemmed_in:
            self.width *= 2
        return True

    def exchange_cells(self) -> None:
        gap, slacks = self.gap(), self._slacks(self.y)
        near = self.width * max(_NEAREST, self.near * min(1, (gap / self.first_gap) ** 0.25))
        kept = (slacks[self.cells] < near) | (self.x / self.x_unit > self.z / self.z_unit / 100)
        slacks[self.cells] = np.inf
        back = np.flatnonzero(slacks < near)
        self.cells = np.append(self.cells[kept], back)
        self.x, self.z = np.append(self.x[kept], gap / slacks[back]), np.append(self.z[kept], slacks[back])

    def face(self) -> Face | None:
        """The optimal face, or None while some variable and its dual slack are still of similar size."""
        played = self.x / self.z * (self.z_unit / self.x_unit)
        binding = self.y / self.s * (self.s_unit / self.y_unit)
        if np.abs(np.log(np.append(played, binding))).min() < np.log(_SEPARATED):
            return None
        return Face(self.cells[played > 1], self.x[played > 1], self.rows[binding > 1], self.y[binding > 1])

    def _newton(self) -> Callable[[Floats, Floats], _Step] | None:
        """From the changes that are wanted in x z and in y s, to a step that also mends infeasibility."""
        x, s, y, z = self.x, self.s, self.y, self.z
        excess, shortfall = self._gains(x) + s, self.incentives.size - x.sum()
        outside = self._slacks(y)
        mispriced, outside[self.cells] = z - outside[self.cells], np.inf
        matrix = np.diag(z / x)
        self.incentives.add_gram(matrix, self._by_row(y / s), self.cells)
        # Adding the total's row changes no step, and keeps the matrix from turning singular along x.
        matrix += (stiffness := np.median(matrix.diagonal()) / len(x))
        matrix[np.diag_indices(len(x))] *= 1 + 1e-15
        factor, failed = lapack.dpotrf(matrix.T, lower=True, clean=False, overwrite_a=True)
        if failed:
            return None
        per_level = lapack.dpotrs(factor, np.ones(len(x)), lower=True)[0]
        # Near the end the matrix is ill-conditioned, and a second pass mends the first one's rounding.
        passes = 1 if self.gap() > 1e-5 * self.first_gap else 2

        def step(cells: Floats, rows: Floats) -> _Step:
            dx, ds, dt = 0 * x, -excess, 0.0
            dy, dz = (rows - y * ds) / s, cells / x
            for _ in range(passes):
                wrong = mispriced + dz - dt - self.incentives.charges(self._by_row(dy))[self.cells]
                missing = shortfall - dx.sum()
                more = lapack.dpotrs(factor, wrong + stiffness * missing, lower=True)[0]
                level = (more.sum() - missing) / per_level.sum()
                more -= level * per_level
                gained = self._gains(more)
                dx, ds, dt = dx + more, ds - gained, dt + level
                dy, dz = dy + y / s * gained, dz - z / x * more
            drift = (self.incentives.charges(self._by_row(dy)) + dt) / outside
            primal = max(1, -(dx / x).min(), -(ds / s).min())
            dual, others = max(1, -(dy / y).min(), -(dz / z).min()), -1.1 * drift.min()
            return _Step(dx, ds, dy, dz, dt, 1 / primal, 1 / max(dual, others), others > max(dual, 2))

        return step

    def _products(self, step: _Step, further: float) -> tuple[Floats, Floats]:
        """x z and y s, if the step went this much further than it can."""
        primal, dual = min(1, step.primal + further), min(1, step.dual + further)
        return (
            (self.x + primal * step.x) * (self.z + dual * step.z),
            (self.s + primal * step.s) * (self.y + dual * step.y),
        )

    def _centred(self, values: Floats, slacks: Floats, ratio: float) -> tuple[Floats, Floats]:
        """Both raised until their product is the first gap."""
        lead = values - ratio * np.maximum(slacks, 0)
        raised = (lead + np.sqrt(lead**2 + 4 * self.first_gap * ratio)) / 2
        return raised, self.first_gap / raised

    def gap(self) -> float:
        return float(self.x @ self.z + self.y @ self.s) / (len(self.x) + len(self.y))

    def _gains(self, x: Floats) -> Floats:
        weights = np.zeros(self.incentives.size)
        weights[self.cells] = x
        return self.incentives.gains(weights)[self.rows]

    def _slacks(self, y: Floats) -> Floats:
        """z for every cell, as the prices imply it."""
        return self.incentives.charges(self._by_row(y)) + self.t - self.worth

    def _by_row(self, values: Floats) -> Floats:
        every = np.zeros(self.incentives.starts[-1])
        every[self.rows] = values
        return every

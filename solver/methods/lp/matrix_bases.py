"""Guesses at the optimal basis of a zero-sum table, the cheapest first. Each is checked exactly."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from cournot.solver.forms.tensor import Tensor
from cournot.solver.methods.common import pivoting
from cournot.solver.methods.common.pivoting import Floats, Labels
from cournot.solver.methods.lp import double_double
from cournot.solver.runtime import control
from cournot.solver.runtime.blas import threads_for
from cournot.solver.runtime.first_use import for_one_run

Basis = tuple[list[int], list[int]]
"""Equally many rows and columns."""
_Tableau = tuple[Floats, Labels, Labels]

_LARGE = 100_000
"""From this many cells, it pays to look for a small part of the table that decides the game."""
_INTERIOR = 600
"""From this many actions on each side, a few dense factorisations beat thousands of pivots."""
_SLACK = 3e-10
"""Just over the kernels' jitter."""


def guesses(payoffs: Tensor) -> Iterator[Basis]:
    matrix = payoffs.rough_floats()
    if matrix.size >= _LARGE and (basis := _grown(matrix, [0], [0], matrix.size // 25)):
        yield basis
    elif min(matrix.shape) >= _INTERIOR:
        from cournot.solver.methods.lp.interior import supports

        with threads_for(min(matrix.shape)):
            rows, columns = supports(matrix)
        yield rows, columns
        if rows and columns and (basis := _grown(matrix, rows, columns, matrix.size)):
            yield basis
    yield _basis(_optimum(matrix))
    yield _basis(_pivoted(double_double.simplex, double_double.polytope(payoffs.array)))


def _optimum(matrix: Floats) -> _Tableau:
    """The optimal tableau in floats.

    Rounding decides between tied optima. So if there is a tie, the compiled kernel is used even on the first
    call, and the answer is always the same.
    """
    simplex = for_one_run(pivoting.simplex)
    end = _pivoted(simplex, pivoting.polytope(matrix))
    if simplex is not pivoting.simplex and end[0][-1, :-1].min() < pivoting.TINY:
        return _pivoted(pivoting.simplex, pivoting.polytope(matrix))
    return end


def _pivoted(simplex: Callable[[Floats, Labels, Labels, int], int], start: _Tableau) -> _Tableau:
    tableau, basic, nonbasic = start
    budget = pivoting.budget_for(tableau)
    for _ in range(0, 50 * (len(basic) + len(nonbasic)), budget):
        control.checkpoint()
        if simplex(tableau, basic, nonbasic, budget) != pivoting.UNFINISHED:
            break
    return tableau, basic, nonbasic


def _basis(end: _Tableau) -> Basis:
    _, basic, nonbasic = end
    height = len(basic)
    return nonbasic[nonbasic < height].tolist(), (basic[basic >= height] - height).tolist()


def _grown(matrix: Floats, first_rows: list[int], first_columns: list[int], most_cells: int) -> Basis | None:
    """Solve a part of the table, add each player's best replies from outside it, and go on until there
    are none (the double oracle of McMahan, Gordon and Blum 2003). None once the part is too large.
    """
    rows, columns = np.array(first_rows), np.array(first_columns)
    allowance = 1
    while len(rows) * len(columns) <= allowance * most_cells:
        height = len(rows)
        start = pivoting.polytope(matrix[np.ix_(rows, columns)])
        tableau, basic, nonbasic = _pivoted(pivoting.simplex, start)
        tight, x = rows[nonbasic[nonbasic < height]], tableau[-1, :-1][nonbasic < height]
        used, y = columns[basic[basic >= height] - height], tableau[:-1, -1][basic >= height]
        better_rows = _best(np.einsum("ij,j", matrix[:, used], y) + y.sum() - 1, rows, len(used))
        better_columns = _best(1 - x.sum() - np.einsum("i,ij", x, matrix[tight]), columns, len(used))
        if not len(better_rows) and not len(better_columns):
            return tight.tolist(), used.tolist()
        # Small supports take few pivots, so the part may then grow larger.
        allowance = 6 if 3 * len(used) < min(len(rows), len(columns)) else 1
        rows, columns = np.append(rows, better_rows), np.append(columns, better_columns)
    return None


def _best(gains: Floats, known: Labels, support: int) -> Labels:
    gains[known] = 0.0
    gaining = np.flatnonzero(gains > _SLACK)
    return gaining[np.argsort(-gains[gaining], kind="stable")[: 8 + support // 2]]

"""A good basis for a linear program, from HiGHS. Nothing that it returns is trusted."""

from __future__ import annotations

import logging
from itertools import accumulate, chain

import highspy
import numpy as np

from cournot.solver.exact.lp.highs_runner import Highs, HighsError
from cournot.solver.exact.lp.program import LinearProgram
from cournot.solver.runtime import control

OPTIONS = {
    "solver": "simplex",
    "simplex_scale_strategy": 4,  # By the largest entries. Equilibration takes a fifth more pivots.
    "small_matrix_value": 1e-12,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}
_FAINT = 2.0**-20
"""HiGHS scales a column by at most the inverse of this, and only after it has dropped the tiny entries."""


def propose_basis(program: LinearProgram) -> set[int] | None:
    """None if HiGHS fails, or finds that there is no optimum before it has a basis."""
    highs = Highs(**OPTIONS)
    try:
        highs.passModel(_with_faint_columns_raised(in_floats(program)))
        highs.run()
    except HighsError as error:
        logging.getLogger("cournot").warning("%s. Exact pivoting takes over, and may be slow.", error)
        return None
    control.checkpoint()
    return basic_variables(highs)


def _with_faint_columns_raised(lp: highspy.HighsLp) -> highspy.HighsLp:
    """A variable such as a value has the coefficient 1 in rows of payoffs, which may have 17 digits.

    Changing its unit changes no basis, since its bounds are zero or infinite.
    """
    entries = np.array(lp.a_matrix_.value_)
    sizes = np.abs(entries)
    if sizes[sizes > 0].min(initial=1) >= _FAINT:
        return lp
    columns, largest = np.array(lp.a_matrix_.index_), np.zeros(lp.num_col_)
    np.maximum.at(largest, columns, sizes)
    units = np.where((largest >= np.finfo(float).tiny) & (largest < _FAINT), largest, 1)
    costs = lp.col_cost_ / units
    lp.a_matrix_.value_, lp.col_cost_ = entries / units[columns], costs / (np.abs(costs).max() or 1)
    return lp


def basic_variables(highs: Highs) -> set[int] | None:
    basis = highs.getBasis()
    if not basis.valid:
        return None
    basic = int(highspy.HighsBasisStatus.kBasic)
    statuses = chain(basis.col_status, basis.row_status)
    return {variable for variable, status in enumerate(statuses) if status.value == basic}


def row_units(program: LinearProgram) -> list[int]:
    return [
        max(abs(bound), *map(abs, row.values()), 1)
        for row, bound in control.watched(zip(program.rows, program.bounds, strict=True))
    ]


def in_floats(program: LinearProgram) -> highspy.HighsLp:
    """Each row is divided by its largest entry first: the integers may be far outside a double's range."""
    units = row_units(program)
    upper = np.array([bound / unit for bound, unit in zip(program.bounds, units, strict=True)])
    lower = np.full(len(units), -np.inf)
    equalities = list(program.equalities)
    lower[equalities] = upper[equalities]
    floor = np.zeros(program.width)
    floor[list(program.free)] = -np.inf
    ceiling = np.full(program.width, np.inf)
    ceiling[list(program.zeros)] = 0
    costs = np.zeros(program.width)
    largest = max(map(abs, program.objective.values()), default=0) or 1
    costs[list(program.objective)] = [-cost / largest for cost in program.objective.values()]

    lp = highspy.HighsLp()
    lp.num_col_, lp.num_row_ = program.width, len(units)
    lp.col_cost_, lp.col_lower_, lp.col_upper_ = costs, floor, ceiling
    lp.row_lower_, lp.row_upper_ = lower, upper
    lp.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    lp.a_matrix_.start_ = list(accumulate(map(len, program.rows), initial=0))
    lp.a_matrix_.index_ = list(chain.from_iterable(program.rows))
    lp.a_matrix_.value_ = [
        value / unit
        for row, unit in control.watched(zip(program.rows, units, strict=True))
        for value in row.values()
    ]
    return lp

"""Lemke–Howson paths in floats. They only guess a basis, which is then solved again and checked exactly.

Supports stay small along most paths. So no tableau is kept, but only the columns of the basis's inverse
that are not unit vectors: one for each tight constraint. A pivot then costs rows × support.
"""

from typing import NamedTuple

import numpy as np

from cournot.solver.methods.common.pivoting import DONE, FAILED, TINY, Floats, Labels, jitter
from cournot.solver.runtime.jit import kernel


class Polytope(NamedTuple):
    """Σ_j v_j · columns[j] + slack = bounds. Slacks and variables have labels from those named."""

    columns: Floats
    bounds: Floats
    slacks: int
    variables: int
    basic: Labels
    values: Floats
    """Of the basic labels."""
    tight: Labels
    """The constraints whose slacks are not basic, and in the last place their count."""
    inverse: Floats
    """B⁻¹ e_i for each tight i."""


def polytope(payoffs: Floats, slacks: int, variables: int) -> Polytope:
    """For the player whose actions are the rows of the opponent's `payoffs`, which it uses up."""
    payoffs += 1.0
    rows, most = payoffs.shape[1], min(payoffs.shape) + 1
    bounds = 1.0 + jitter(rows, 1e-10, variables)
    state = np.empty(rows, np.int64), np.empty(rows), np.empty(most + 1, np.int64), np.empty((most, rows))
    return Polytope(payoffs, bounds, slacks, variables, *state)


@kernel(fastmath={"contract"}, _nrt=False)
def _rates(side: Polytope, label: int, rates: Floats) -> None:
    """B⁻¹ times the column of a label that is about to enter. A slack's constraint ceases to be tight."""
    basic, tight, inverse, slacks = side.basic, side.tight, side.inverse, side.slacks
    if slacks <= label < slacks + rates.size:
        place = 0
        while tight[place] != label - slacks:
            place += 1
        last = tight[-1] = tight[-1] - 1
        tight[place] = tight[last]
        for i in range(rates.size):
            rates[i], inverse[place, i] = inverse[place, i], inverse[last, i]
        return
    column = side.columns[label - side.variables]
    for i in range(rates.size):
        rates[i] = column[basic[i] - slacks] if slacks <= basic[i] < slacks + rates.size else 0.0
    for place in range(tight[-1]):
        factor = column[tight[place]]
        for i in range(rates.size):
            rates[i] += factor * inverse[place, i]


@kernel(fastmath={"contract"}, _nrt=False)
def _enter(side: Polytope, label: int, rates: Floats) -> int:
    """Bring a label in, and return the one that leaves."""
    basic, values, tight, inverse = side.basic, side.values, side.tight, side.inverse
    _rates(side, label, rates)
    row, above, below = -1, 1.0, 0.0
    for i in range(rates.size):
        value = max(values[i], 0.0) + 1e-15
        if value * below < above * rates[i] and rates[i] > TINY:
            row, above, below = i, value, rates[i]
    if row < 0:
        return FAILED
    left, basic[row] = basic[row], label
    if side.slacks <= left < side.slacks + rates.size:
        inverse[tight[-1]] = 0.0
        inverse[tight[-1], row] = 1.0
        tight[tight[-1]] = left - side.slacks
        tight[-1] += 1
    for place in range(tight[-1]):
        factor = inverse[place, row] / below
        for i in range(rates.size):
            inverse[place, i] -= factor * rates[i]
        inverse[place, row] = factor
    step = values[row] / below
    for i in range(rates.size):
        values[i] -= step * rates[i]
    values[row] = step
    return int(left)


@kernel
def follow(first: Polytope, second: Polytope, missing: int, entering: int, budget: int) -> int:
    """Pivot in the two polytopes in turn, from the origin if `entering` is the missing label.

    Returns DONE, FAILED or the label to go on with.
    """
    if entering == missing:
        for side in (first, second):
            side.tight[-1] = 0
            for i in range(side.basic.size):
                side.basic[i], side.values[i] = side.slacks + i, side.bounds[i]
    rates = np.empty(first.basic.size), np.empty(second.basic.size)
    for _ in range(budget):
        entering = _enter(first, entering, rates[0])
        if entering != FAILED and entering != missing:
            entering = _enter(second, entering, rates[1])
        if entering == FAILED:
            return FAILED
        if entering == missing:
            return DONE
    return entering

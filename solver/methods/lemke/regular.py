"""The trembles of a regular equilibrium of a two-player table.

In a regular equilibrium every unplayed action is strictly worse, and the indifferences on the supports
determine the strategies. No small tremble can upset it: each unplayed action gets the weight ε, and the
played ones adjust to keep the other player indifferent. Without ties, every equilibrium is regular.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import mul

from cournot.solver.exact.numbers import Scaled
from cournot.solver.forms.conversion import payoff_rows
from cournot.solver.forms.table import Table
from cournot.solver.forms.treeplex import Behaviour
from cournot.solver.methods.common.trembles import PerturbedPlan
from cournot.solver.methods.enumeration.pure import stable_cells


def strict_equilibrium(table: Table) -> dict[int, Behaviour] | None:
    """A cell in which each action is the only best reply to the other. It is regular."""
    width, (first, second) = table.shape[1], (own.cells for own in table.payoffs)
    for cell in stable_cells(table):
        row, column = divmod(cell, width)
        first_replies, second_replies = first[column::width], second[row * width : (row + 1) * width]
        if first_replies.count(first[cell]) == second_replies.count(second[cell]) == 1:
            return {p: table.treeplexes[p].pure([action + 1]) for p, action in enumerate((row, column))}
    return None


def perturbed_plans(table: Table, equilibrium: Mapping[int, Behaviour]) -> list[PerturbedPlan] | None:
    """The nearby equilibrium of the perturbed game. None if this one is not regular."""
    plans, perturbed = table.plans(equilibrium), []
    for player in 0, 1:
        rows, weights = payoff_rows(table, 1 - player), plans[player].numerators[1:]
        values = [sum(map(mul, row, weights)) for row in rows]
        played = [row for row, weight in zip(rows, plans[1 - player].numerators[1:], strict=True) if weight]
        if not values.count(max(values)) == len(played) == sum(map(bool, weights)):
            return None
        if not (tremble := _tremble(played, weights)):
            return None
        perturbed.append([plans[player], tremble])
    return perturbed


def _tremble(played: Sequence[Sequence[int]], weights: Sequence[int]) -> Scaled | None:
    """The plan's coefficient of ε. It sums to zero, and pays the same in each of the opponent's rows."""
    from cournot.solver.exact.dense import solve_dense

    first, *others = played
    equations = [[1] * len(weights), *([a - b for a, b in zip(row, first, strict=True)] for row in others)]
    cells = [cell for row in equations for cell, weight in zip(row, weights, strict=True) if weight]
    constants = [-sum(cell for cell, w in zip(row, weights, strict=True) if not w) for row in equations]
    if not (solution := solve_dense(cells, constants)):
        return None
    adjustments, unit = iter(solution.numerators), solution.denominator
    return Scaled([0, *(next(adjustments) if weight else unit for weight in weights)], unit)

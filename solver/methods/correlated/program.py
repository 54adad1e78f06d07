"""The best correlated (Aumann 1974) or coarse correlated (Moulin and Vial 1978) equilibrium.

One linear program has a variable for each cell, and a row for each deviation, which must not gain. It
maximises welfare unless the goal favours one player. In a large table, constraints are added as they are
needed (`generation`). If many cells are played, an interior-point method takes over (`interior`, `basis`,
`vertex`).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from operator import mul

from cournot.solver.analysis.dominance.table import eliminate
from cournot.solver.exact.lp.optimise import LinearProgram, maximise
from cournot.solver.forms.conversion import (
    as_sequence_form,
    as_table,
    cells_within,
    strictly_competitive,
    subtable,
    total_payoffs,
)
from cournot.solver.forms.table import Table
from cournot.solver.methods.search import Candidate, Goal, Search
from cournot.solver.runtime import control, limits

_MOST_TERMS = 10_000_000
_LARGE = 550
"""From this many cells, the whole program can take the simplex method seconds."""
_FEW_CELLS = 120
"""If more cells than this are played, an interior-point method is faster than adding constraints."""


def propose(search: Search) -> Iterator[Candidate[dict[tuple[int, ...], int]]]:
    """A weight for each cell that is advised. A tree's cells are those of its reduced normal form."""
    goal, table = search.goal, search.once(as_table).table
    if strictly_competitive(table):
        # Every mediator then gives each player the game's value, so independent minimax play is a best one.
        plans = table.plans(search.solve(table, Goal(method="lp")).profiles[0])
        optima: Iterable[list[int]] = [
            [x * y for x, y in product(*(own.numerators[1:] for own in plans.values()))]
        ]
    else:
        totals = total_payoffs(as_sequence_form(table), goal.maximize or range(len(table.players)))
        optima = _optima(table, totals.numerators, goal.concept == "coarse-correlated")
    for shares in optima:
        cells = product(*map(range, table.shape))
        yield Candidate({}, {cell: weight for cell, weight in zip(cells, shares, strict=True) if weight})


def greatest_total(table: Table, favoured: Sequence[int]) -> Fraction:
    """The most that these players get together in a correlated equilibrium, and so in a Nash equilibrium."""
    totals, unit = total_payoffs(as_sequence_form(table), favoured)
    shares = next(_optima(table, totals, coarse=False))
    return Fraction(sum(map(mul, shares, totals)), sum(shares) * unit)


def _optima(table: Table, totals: list[int], coarse: bool) -> Iterator[list[int]]:
    """Distributions whose mean of `totals` is proven to be at least that of every equilibrium.

    The last one is an equilibrium. The first nearly always is, and the check decides that.
    """
    size = table.payoffs[0].size
    if coarse or size < _LARGE:
        yield from _optima_as_given(table, totals, coarse)
        return
    remaining = _rationalisable(table)
    cells = cells_within(table, remaining)
    for weights in _optima_as_given(subtable(table, remaining), [totals[cell] for cell in cells], coarse):
        by_cell = dict(zip(cells, weights, strict=True))
        yield [by_cell.get(cell, 0) for cell in range(size)]


def _rationalisable(table: Table) -> list[list[int]]:
    """Actions that survive iterated strict dominance. No correlated equilibrium advises another.

    Mixtures are dear, so they are tried only if weak dominance removes more, as in the traveller's dilemma.
    """
    strictly, weakly = (eliminate(table, weak, mixtures=False)[1] for weak in (False, True))
    return strictly if strictly == weakly else eliminate(table, weak=False, mixtures=True)[1]


def _optima_as_given(table: Table, totals: list[int], coarse: bool) -> Iterator[list[int]]:
    size = table.payoffs[0].size
    limits.require(size * sum(table.shape), _MOST_TERMS, "terms in the incentive constraints")
    least = min(totals)
    worth = [total - least for total in totals]
    if not coarse and size >= _LARGE:
        yield from filter(None, _in_a_large_table(table, worth))
    with control.stage("Solving the linear program"):
        optimum = maximise(_program(table, worth, coarse))
    yield optimum.primal.numerators


def _in_a_large_table(table: Table, worth: list[int]) -> Iterator[list[int] | None]:
    from cournot.solver.methods.correlated.generation import RowGeneration
    from cournot.solver.methods.correlated.incentives import Incentives

    incentives = Incentives(table)
    generation = RowGeneration(incentives, worth)
    with control.stage("Adding the constraints that matter"):
        weights = generation.weights(_FEW_CELLS)
    if not weights:
        from cournot.solver.methods.correlated.vertex import best_weights

        yield from best_weights(incentives, worth)
        with control.stage("Adding the constraints that matter"):
            weights = generation.weights(len(worth))
    yield weights


def _program(table: Table, worth: Sequence[int], coarse: bool) -> LinearProgram:
    """A variable for each cell, row by row."""
    size = len(worth)
    program = LinearProgram(size, {cell: total for cell, total in enumerate(worth) if total})
    program.equal(dict.fromkeys(range(size), 1), 1)
    stride = size
    for tensor, length in zip(table.payoffs, table.shape, strict=True):
        stride //= length
        for row in _gains(tensor.cells, length, stride, coarse):
            if max(row.values()) > 0:
                program.at_most(row, 0)
    return program


def _gains(payoffs: list[int], length: int, stride: int, coarse: bool) -> Iterator[dict[int, int]]:
    """For each deviation, its gain in each cell where it applies."""
    starts = [cell for cell in range(len(payoffs)) if cell // stride % length == 0]
    for advice in [range(length)] if coarse else ([action] for action in range(length)):
        for action in range(length):
            control.checkpoint()
            yield {
                start + advised * stride: payoffs[start + action * stride] - payoffs[start + advised * stride]
                for advised in advice
                for start in starts
            }

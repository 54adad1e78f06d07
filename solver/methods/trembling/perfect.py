"""Perfect equilibria of a two-player table.

They are the equilibria in which neither strategy is weakly dominated (van Damme 1991). One
linear program looks for a dominating mixture. If there is none, its dual is a completely mixed strategy to
which the strategy is a best reply, and so a direction in which the opponent may tremble.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from cournot.solver.checks.trembling import Series
from cournot.solver.exact.lp.optimise import LinearProgram, maximise
from cournot.solver.exact.numbers import Scaled
from cournot.solver.forms.conversion import payoff_rows
from cournot.solver.forms.table import Table
from cournot.solver.forms.treeplex import Behaviour
from cournot.solver.methods.search import Candidate, Goal, Search


class Admissibility(NamedTuple):
    """Whether a strategy is weakly dominated, with the proof. Exactly one of the two fields is empty."""

    dominated_by: dict[int, Fraction]
    best_against: list[int]
    """A completely mixed strategy of the opponent, in whole weights, to which the strategy is a best reply.
    """


def admissibility(rows: Sequence[Sequence[int]], mix: Sequence[Fraction]) -> Admissibility:
    """Only the support matters, and floats can guess the basis if its weights are equal."""
    found = _admissibility(rows, Scaled([int(p > 0) for p in mix], sum(map(bool, mix))))
    if not found.dominated_by:
        return found
    # As much of the even mixture as `mix` contains is exchanged for what dominates it.
    least, better = min(filter(None, mix)), found.dominated_by
    share = least * sum(map(bool, mix))
    exchanged = (p - least * bool(p) + share * better.get(action, 0) for action, p in enumerate(mix))
    return Admissibility({action: p for action, p in enumerate(exchanged) if p}, [])


def _admissibility(rows: Sequence[Sequence[int]], mix: Scaled) -> Admissibility:
    """Maximise the total payoff of a mixture that earns as much as `mix` in every column."""
    weights, unit = mix
    totals = list(map(sum, rows))
    program = LinearProgram(len(rows), dict(enumerate(totals)))
    for column in zip(*rows, strict=True):
        program.at_most({i: -payoff for i, payoff in enumerate(column)}, -sum(map(mul, weights, column)))
    program.equal(dict.fromkeys(range(len(rows)), 1), unit)
    optimum = maximise(program)
    if optimum.value > sum(map(mul, weights, totals)):
        return Admissibility({i: p / unit for i, p in enumerate(optimum.primal.fractions()) if p}, [])
    prices, one = optimum.dual
    return Admissibility({}, [one + price for price in prices[:-1]])


class Trembler:
    """Finds the trembles for a table's equilibria. The answer for a strategy depends only on its support."""

    def __init__(self, table: Table) -> None:
        self._table, self._rows = table, [payoff_rows(table, player) for player in (0, 1)]
        self._known: dict[tuple[int, tuple[bool, ...]], list[int]] = {}

    def plans(self, profile: Mapping[int, Behaviour]) -> list[Series] | None:
        """Each player's perturbed plan, or None if a strategy is weakly dominated."""
        plans: list[Series] = []
        for player, plan in sorted(self._table.plans(profile).items()):
            mix = profile[1 - player][1:]
            key = player, tuple(map(bool, mix))
            if key not in self._known:
                self._known[key] = admissibility(self._rows[1 - player], mix).best_against
            if not (weights := self._known[key]):
                return None
            plans.append([plan.numerators, [sum(weights), *weights]])
        return plans


def propose_one(search: Search) -> Iterator[Candidate[list[Series]]]:
    """Without ties every equilibrium is perfect, and in a table a quasi-perfect one always is."""
    for concept in ("nash", "quasi-perfect"):
        found = search.solve(search.form, Goal(concept))
        if plans := search.once(Trembler).plans(found.profiles[0]):
            yield Candidate(found.profiles[0], plans, method=found.method)


def propose_all(search: Search) -> Iterator[Candidate[list[Series]]]:
    """A strategy stays undominated as its support shrinks. So the perfect equilibria are faces of the convex
    sets of equilibria, and their extreme points are extreme equilibria.
    """
    found = search.solve(search.form, Goal(all=True))
    search.gaps += [] if found.complete else found.warnings
    for profile in found.profiles:
        if plans := search.once(Trembler).plans(profile):
            yield Candidate(profile, plans)
    search.complete = found.complete

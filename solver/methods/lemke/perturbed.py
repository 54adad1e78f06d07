"""A quasi-perfect equilibrium of a two-player game, by Lemke's algorithm (Miltersen and Sørensen 2010).

Every sequence of d moves must have a weight of at least ε^d. ε stays a symbol: the tableau's right-hand
side has a column for each power of it, and the ratio test compares them lexicographically.

Lemke's path is short in tables and shallow trees, and exponentially long in deep ones. So after a head
start it takes turns with the path of `bottom_up.py`. Turns are counted in work, and not in seconds, so that
the answer is the same on every machine. In a table, a regular equilibrium is sought after the head start.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator
from fractions import Fraction

from cournot.solver.exact.tableau import Row, Tableau
from cournot.solver.forms.sequence import SequenceForm
from cournot.solver.forms.table import Table
from cournot.solver.methods.common.trembles import Perturbation, PerturbedPlan, limit_of
from cournot.solver.methods.lemke.bottom_up import pivots
from cournot.solver.methods.lemke.floors import FlooredLCP
from cournot.solver.methods.lemke.lcp import exact_path
from cournot.solver.methods.lemke.regular import perturbed_plans, strict_equilibrium
from cournot.solver.methods.search import Candidate, Goal, Search
from cournot.solver.runtime import control, limits

_HEAD_START = 1_000_000
"""The work that Lemke's path gets first, in tableau entries changed. It takes about a quarter of a second
with payoffs of three digits, and longer in proportion with more.
"""
_SHARE = 0.25
"""Lemke's work after that, for each unit of the other path's."""


def propose(search: Search) -> Iterator[Candidate[Perturbation]]:
    form = search.sequence_form
    size = form.action_count
    limits.require(size, limits.LEMKE_SEQUENCES, "actions in a general-sum tree with hidden information")
    plans = None
    if isinstance(table := search.form, Table):
        digits = max(math.log10(1 + max(own.normalised().cells)) for own in table.payoffs)
        plans = perturbed_equilibrium(form, most_work=_HEAD_START / max(1, digits / 3)) or perturbed_plans(
            table, strict_equilibrium(table) or search.solve(table, Goal()).profiles[0]
        )
    if plans := plans or perturbed_equilibrium(form):
        yield limit_of(form, plans)


def perturbed_equilibrium(
    form: SequenceForm, symmetric: bool = False, most_work: float = math.inf
) -> list[PerturbedPlan] | None:
    """An equilibrium of the perturbed game, or None if that takes over `most_work`.

    In a symmetric game, `symmetric` makes the two plans equal.
    """
    lemke, bottom_up = _lemke(FlooredLCP(form, symmetric)), pivots(form, symmetric)
    one_move_each = all(len(treeplex) <= 1 for treeplex in form.treeplexes)
    by_lemke = by_bottom_up = 0
    with control.stage("Pivoting on the perturbed game") as report:
        try:
            while by_lemke + by_bottom_up < most_work:
                if by_lemke < _HEAD_START + _SHARE * by_bottom_up or one_move_each:
                    by_lemke += next(lemke)
                    if not by_bottom_up:
                        report(by_lemke, 0)
                else:
                    by_bottom_up += next(bottom_up)
        except StopIteration as end:
            return list(end.value)
    return None


class _SymbolicTableau(Tableau):
    """Its right-hand side has a column for each power of ε. Those break ties before the slacks do."""

    def __init__(self, rows: list[Row], powers: Iterable[int]) -> None:
        super().__init__(rows, range(len(rows)))
        self.perturbed |= set(powers)


def _lemke(problem: FlooredLCP) -> Generator[int, None, list[PerturbedPlan]]:
    """Yields the work of each pivot, and returns the plans."""
    size, powers = problem.size, problem.powers
    artificial = 2 * size
    rows = [problem.equation(i) | ({artificial: -own} if own else {}) for i, own in enumerate(problem.cover)]
    tableau = _SymbolicTableau(rows, powers[1:])
    if any([row.get(power, 0) for power in powers] < [0] * len(powers) for row in rows):
        for leaving, entering in exact_path(tableau):
            yield size + sum(len(row) + len(rows[leaving]) for row in rows if entering in row)
    solution = {
        variable - size: [Fraction(row.get(power, 0), row[variable]) for power in powers]
        for variable, row in zip(tableau.basis, rows, strict=True)
        if size <= variable < artificial
    }
    return problem.plans(solution)

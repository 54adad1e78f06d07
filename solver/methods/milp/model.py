"""The supports of the best equilibrium, by the mixed-integer model of Sandholm, Gilpin and Conitzer (2005).

It is written on the sequence form, so that it serves trees too. A binary for each sequence says whether
it may be played, and then its regret must be zero. Nothing that the model returns is trusted.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from fractions import Fraction
from itertools import starmap
from typing import Any

import highspy
import pulp

from cournot.solver.exact.lp.highs_runner import Highs, HighsError
from cournot.solver.forms.conversion import payoff_range
from cournot.solver.forms.sequence import SequenceForm
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import OutOfTimeError

_OPTIONS = {
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 1e-9,
    "mip_feasibility_tolerance": 1e-9,
    "small_matrix_value": 1e-12,
}


class _OutOfNodesError(Exception):
    pass


class _Solver(pulp.HiGHS):  # type: ignore[misc]
    """PuLP's interface to HiGHS, with runs that can be stopped."""

    def createAndConfigureSolver(self, lp: Any) -> None:
        lp.solverModel = Highs(**_OPTIONS, **self.optionsDict)

    def callSolver(self, lp: Any) -> None:
        lp.solverModel.run()
        if lp.solverModel.getModelStatus() == highspy.HighsModelStatus.kSolutionLimit:
            raise _OutOfNodesError


def best_supports(
    form: SequenceForm, favoured: Sequence[int], most_nodes: int = highspy.kHighsIInf
) -> list[set[int]] | None:
    """The supports of the best equilibrium found in half of the remaining time.

    None if none is found, or if branch and bound needs more than `most_nodes` nodes.
    """
    try:
        with control.time_share(1 / 2):
            return _solved(form, favoured, most_nodes)
    except HighsError as error:
        logging.getLogger("cournot").warning("%s. Enumeration takes over, and may be slow.", error)
    except OutOfTimeError:
        control.checkpoint()
    except _OutOfNodesError:
        pass
    return None


def _solved(form: SequenceForm, favoured: Sequence[int], most_nodes: int) -> list[set[int]] | None:
    problem = pulp.LpProblem("best_equilibrium", pulp.LpMaximize)
    plans = [
        [problem.add_variable(f"x{player}_{s}", 0, 1) for s in range(treeplex.size)]
        for player, treeplex in enumerate(form.treeplexes)
    ]
    payoffs = [_best_reply(problem, form, player, plans) for player in (0, 1)]
    ranges = {player: payoff_range(form, player) for player in favoured}
    widest = max(ranges.values()) or 1
    problem += pulp.lpSum(float(own / widest) * payoffs[player] for player, own in ranges.items())
    control.checkpoint()
    problem.solve(_Solver(mip_max_nodes=most_nodes))
    if problem.sol_status not in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible):
        return None
    supports = [{s for s, weight in enumerate(plan) if (weight.value() or 0) > 1e-8} for plan in plans]
    return supports if all(0 in support for support in supports) else None


def _best_reply(problem: Any, form: SequenceForm, player: int, plans: list[list[Any]]) -> Any:
    """Make the player's plan a best reply. Returns its payoff, on a scale from 0 to 1."""
    treeplex, plan = form.treeplexes[player], plans[player]
    payoffs, chances = form.normalised(form.payoffs[player].numerators), form.chances
    unit = (
        max(starmap(Fraction, control.watched(set(zip(payoffs, chances.numerators, strict=True))))) or 1
    ) * chances.denominator
    terms: list[list[Any]] = [[] for _ in plan]
    ceilings = [0.0] * len(plan)
    entries = zip(form.sequences[player], form.sequences[1 - player], payoffs, strict=True)
    for own, other, payoff in control.watched(entries):
        terms[own].append((share := float(payoff / unit)) * plans[1 - player][other])
        ceilings[own] += share
    problem += plan[0] == 1
    for span, parent in zip(reversed(treeplex.spans), reversed(treeplex.parents), strict=True):
        ceiling = min(1.0, max(ceilings[span.start : span.stop]))
        value = problem.add_variable(f"q{player}_{span.start}", 0, ceiling)
        problem += pulp.lpSum(plan[span.start : span.stop]) == plan[parent]
        for sequence in control.watched(span):
            played = problem.add_variable(f"b{player}_{sequence}", 0, 1, pulp.LpInteger)
            regret = value - pulp.lpSum(terms[sequence])
            problem += plan[sequence] <= played
            problem += regret >= 0
            problem += regret <= ceiling * (1 - played)
        terms[parent].append(value)
        ceilings[parent] += ceiling
    return pulp.lpSum(terms[0])

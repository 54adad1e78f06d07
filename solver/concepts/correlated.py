"""Correlated (Aumann 1974) and coarse correlated (Moulin and Vial 1978) equilibria.

A mediator draws a cell and advises each player. In a tree, the advice is a whole strategy, before play.
"""

from __future__ import annotations

from functools import partial

from cournot.solver.checks.correlated import assess_distribution
from cournot.solver.checks.verdict import RejectedError, Verdict
from cournot.solver.concepts.record import Concept, Method, Option, Task, deferred, deferred_judge
from cournot.solver.exact.numbers import Scaled
from cournot.solver.forms.conversion import as_table
from cournot.solver.methods.search import Candidate, Problem


def _check(problem: Problem, candidate: Candidate[dict[tuple[int, ...], int]], coarse: bool) -> Verdict:
    table, weights = problem.once(as_table).table, candidate.evidence or {}
    assessment = assess_distribution(table.payoffs, weights, coarse)
    if regret := max(assessment.regrets):
        raise RejectedError("a player gains by disobeying the mediator")
    shares = Scaled(list(weights.values()), sum(weights.values())).fractions()
    distribution = [
        ([names[action] for names, action in zip(table.actions, cell, strict=True)], share)
        for cell, share in zip(weights, shares, strict=True)
    ]
    return Verdict(assessment.payoffs, regret, exact=True, distribution=distribution)


CORRELATED = Concept(
    "No player gains by disobeying a mediator's private recommendation.",
    methods=(Method("lp", deferred("correlated.program:propose"), tasks=Task.ONE | Task.BEST, optimal=True),),
    check=partial(_check, coarse=False),
    options=(Option.MAXIMIZE,),
    graph_refusal="there is no other player to correlate with",
    judge=deferred_judge("correlated:judge_correlated"),
)

COARSE_CORRELATED = CORRELATED._replace(
    summary="No player gains by committing to a fixed action instead of following a mediator's "
    "recommendation.",
    check=partial(_check, coarse=True),
    judge=deferred_judge("correlated:judge_coarse_correlated"),
)

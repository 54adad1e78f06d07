"""Each player's payoff and regret under a profile: the proof behind every Nash answer.

A player's regret is what the best deviation would gain. In a table or a tree the payoff is linear in the
player's realisation plan, so one backward pass over the information sets finds the best plan's payoff,
in integers (von Stengel, "Efficient computation of behavior strategies", 1996, section 3).
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from cournot.solver.exact.numbers import ZERO, Scaled
from cournot.solver.forms.base import Assessment, Form
from cournot.solver.forms.graph.base import DecisionGraph
from cournot.solver.forms.strategic import StrategicForm
from cournot.solver.forms.treeplex import Treeplex
from cournot.solver.runtime.errors import CheckFailedError


def assess(form: Form[Any], profile: Mapping[int, Any]) -> Assessment:
    """Payoffs and regrets in any form, by code that finds no equilibrium itself."""
    if isinstance(form, DecisionGraph):
        from cournot.solver.checks.graph import regret

        return regret.assess(form, profile[0])
    assert isinstance(form, StrategicForm)
    plans = form.plans(profile)
    payoffs, regrets = zip(
        *(
            payoff_and_regret(treeplex, plans[player], form.utilities(player, plans))
            for player, treeplex in enumerate(form.treeplexes)
        ),
        strict=True,
    )
    return Assessment(payoffs, regrets)


def payoff_and_regret(treeplex: Treeplex, plan: Scaled, utilities: Scaled) -> tuple[Fraction, Fraction]:
    """What the plan earns, and how much more the best plan would. Refuses what is not a plan."""
    weights, unit = plan
    if len(weights) != treeplex.size or weights[0] != unit or min(weights) < 0:
        raise CheckFailedError("a strategy has a negative or missing probability")
    best = utilities.numerators.copy()
    for span, parent in zip(reversed(treeplex.spans), reversed(treeplex.parents), strict=True):
        if sum(weights[span.start : span.stop]) != weights[parent]:
            raise CheckFailedError("a strategy's probabilities do not sum to 1")
        best[parent] += max(best[span.start : span.stop])
    earned = plan.dot(utilities)
    denominator = unit * utilities.denominator
    missed = best[0] * unit - earned
    return Fraction(earned, denominator), Fraction(missed, denominator) if missed else ZERO

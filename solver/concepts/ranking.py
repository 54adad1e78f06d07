"""Comparing equilibria by the total payoff of the players whom a goal favours."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from operator import mul
from typing import Any

from cournot.solver.concepts.solution import Checked, Solution
from cournot.solver.exact.numbers import Number
from cournot.solver.forms.conversion import endings, total_payoffs
from cournot.solver.forms.sequence import SequenceForm
from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import SMALL, magnitude
from cournot.solver.forms.tree import CHANCE, Tree
from cournot.solver.methods.search import Problem
from cournot.solver.runtime import limits

_SMALL_TREE = 20_000


def total(problem: Problem, checked: Checked) -> Number:
    return sum(checked.payoffs[player] for player in problem.goal.maximize or ())


def best_ending(problem: Problem) -> Fraction:
    """The total at the game's best ending, which no equilibrium can exceed.

    In a small tree, it is the mean over chance's moves of the best endings that they allow.
    """
    form, favoured = problem.form, problem.goal.maximize or ()
    if isinstance(form, SequenceForm) and form.tree and form.tree.size <= _SMALL_TREE:
        return _first_best(form.tree, favoured)
    if not isinstance(form, Table) or form.payoffs[0].size <= SMALL:
        return max(endings(problem.sequence_form, total_payoffs(problem.sequence_form, favoured)))
    tensors = [form.payoffs[player] for player in favoured]
    if tensors[0].size * problem.players > limits.PAYOFFS:  # Held as diagrams: each one's best is a bound.
        return sum((Fraction(own.extremes()[1], own.denominator) for own in tensors), Fraction(0))
    unit = math.lcm(*(own.denominator for own in tensors))
    kind = "int64" if unit * sum(magnitude(own.array) for own in tensors) < 2**63 else object
    totals: Any = sum(own.array.astype(kind) * (unit // own.denominator) for own in tensors)
    return Fraction(int(totals.max()), unit)


def _first_best(tree: Tree, favoured: Sequence[int]) -> Fraction:
    """What these players would get if everyone saw everything and played for them."""
    totals = [sum(outcome[player] for player in favoured) for outcome in tree.outcomes]
    values: list[Fraction | int] = []
    for node in reversed(range(tree.size)):
        owner, slot = tree.owners[node], tree.slots[node]
        after = [values.pop() for _ in tree.actions(node)]
        if owner == CHANCE:
            values.append(sum(map(mul, tree.lotteries[slot].chances, after)))
        else:
            values.append(max(after) if after else totals[slot])
    return Fraction(values[0])


def best_first(problem: Problem, found: Solution) -> Solution:
    """The same list, in falling order of the total."""
    order = sorted(range(len(found.equilibria)), key=lambda i: -total(problem, found.equilibria[i]))
    ranked = [found.equilibria[i] for i in order]
    places = {old: new for new, old in enumerate(order)}

    def moved(groups: Sequence[Sequence[int]] | None) -> list[list[int]] | None:
        return None if groups is None else sorted(sorted(places[i] for i in group) for group in groups)

    proven = found.complete or any(
        best.exact and total(problem, best) >= best_ending(problem) for best in ranked[:1]
    )
    sets, components = moved(found.convex_sets), moved(found.components)
    bound = None if proven else best_ending(problem)
    return replace(
        found, equilibria=ranked, convex_sets=sets, components=components, optimal=proven, bound=bound
    )

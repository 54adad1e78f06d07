"""The entry point of the solver: it takes a form and a goal, and returns checked equilibria.

The gate looks up the goal's concept, runs a method, and puts each candidate through the concept's check. It
keeps the first that passes, all that pass, or the best. Nothing else marks a result as checked.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cournot.solver.checks.verdict import RejectedError
from cournot.solver.concepts.choice import methods_for
from cournot.solver.concepts.ranking import best_ending, best_first, total
from cournot.solver.concepts.record import Concept, Method, Task
from cournot.solver.concepts.registry import CONCEPTS, concept_for, misplaced
from cournot.solver.concepts.solution import Checked, Solution
from cournot.solver.forms.base import Form
from cournot.solver.forms.strategic import StrategicForm
from cournot.solver.methods.search import Candidate, Goal, Problem, Search, Subsolution, TooLargeError
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import CheckFailedError, InputError, OutOfTimeError, quote

__all__ = ["CONCEPTS", "Goal", "check", "misplaced", "require_applicable", "solve", "subsolution"]

MOST_EQUILIBRIA = 100_000
MOST_PROBABILITIES = 5_000_000

_SEARCH_SHARE = 0.8
"""The share of a time limit for finding a list or a maximum. The rest is for grouping and writing it."""
_WRITING = 5e-6
"""Seconds to put one probability into an answer, with room for a busy machine."""

_LIST_CUT_SHORT = 'Time ran out, so there may be more equilibria; raise "time_limit" or run a job.'
_BEST_CUT_SHORT = 'Time ran out before every equilibrium was compared; raise "time_limit" or run a job.'
_TRY_NASH = 'the concept "nash" is usually quicker'
_UNPROVEN = "This is the best equilibrium that was found, but it is not proven that none is better."


def solve(form: Form[Any], goal: Goal) -> Solution:
    concept, problem = concept_for(goal), Problem(form, goal)
    require_applicable(concept, problem)
    if not isinstance(form, StrategicForm) and goal.concept != "nash":
        return solve(form, Goal(method=goal.method, all=goal.all, maximize=goal.maximize))
    if simpler := concept.reduce(problem):
        return solve(form, simpler)
    if goal.maximize is not None and problem.players == 1:  # A lone player's optima all pay the same.
        found = solve(form, replace(goal, maximize=None))
        return replace(found, optimal=all(checked.exact for checked in found.equilibria))
    task = Task.of(goal)
    for method in methods_for(concept, problem):
        search = Search(problem, subsolution)
        if task is Task.ALL:
            found = _all(concept, method, search)
            return found if goal.maximize is None else best_first(problem, found)
        if task is Task.BEST and not method.optimal:
            return _best(concept, method, search)
        try:
            found = _first(concept, method, search)
        except OutOfTimeError as error:
            # In place of any advice on a subgame.
            error.instead = method.instead or ("" if goal.concept == "nash" else _TRY_NASH)
            raise
        if found.equilibria or not method.fallible:
            break
    if not found.equilibria and concept.always_exists:
        raise CheckFailedError(f"no profile from {found.method} passed the check")
    return found


def require_applicable(concept: Concept, problem: Problem) -> None:
    if concept.graph_refusal and not isinstance(problem.form, StrategicForm):
        name = quote(problem.goal.concept)
        raise InputError(f"{name} does not apply to this game: {concept.graph_refusal}", "concept")


def check(concept: Concept, problem: Problem, candidate: Candidate[Any]) -> Checked:
    """The candidate as an equilibrium of the concept. Raises `RejectedError` with the reason if not."""
    return Checked(profile=candidate.profile, **vars(concept.check(problem, candidate)))


def subsolution(form: Form[Any], goal: Goal) -> Subsolution:
    found = solve(form, goal)
    profiles = [checked.profile for checked in found.equilibria]
    return Subsolution(
        found.method, profiles, found.complete, found.warnings, found.components, found.timed_out
    )


def _passing(
    concept: Concept, method: Method, search: Search, strict: bool
) -> Iterator[tuple[Candidate[Any], Checked]]:
    """The candidates that pass the check. If `strict`, only a guess may fail without an error."""
    for candidate in method.propose(search):
        try:
            checked = check(concept, search, candidate)
        except RejectedError:
            if strict and not candidate.guess:
                raise
        else:
            yield candidate, checked
        control.checkpoint()


def _first(concept: Concept, method: Method, search: Search) -> Solution:
    for candidate, checked in _passing(concept, method, search, strict=False):
        return Solution(
            candidate.method or method.name or "",
            [checked],
            warnings=[*search.warnings, *checked.warnings],
            optimal=not search.timed_out if method.optimal else None,
            timed_out=search.timed_out,
            bound=search.bound if search.timed_out else None,
        )
    return Solution(method.name or "", [], search.complete, search.warnings)


def _any_one(concept: Concept, search: Search, empty: Solution) -> Solution:
    """One equilibrium by the default method, for when the search for a list or a maximum found none."""
    if not concept.always_exists:
        return empty
    found = solve(search.form, replace(search.goal, method=None, all=False, maximize=None))
    warnings = [*empty.warnings, *found.warnings]
    return replace(empty, method=found.method, equilibria=found.equilibria, complete=False, warnings=warnings)


def _all(concept: Concept, method: Method, search: Search) -> Solution:
    """As many equilibria as time and size allow."""
    size = sum(search.form.choices(player).action_count + 1 for player in range(search.players))
    most = max(1, min(MOST_EQUILIBRIA, MOST_PROBABILITIES // size))
    listed: list[Checked] = []
    candidates, cut = [], ""
    try:
        with control.time_share(_SEARCH_SHARE):
            for candidate, checked in _passing(concept, method, search, strict=True):
                if len(listed) == most:
                    cut = f"There are more equilibria than these {most:,}, the most that are listed."
                    break
                candidates.append(candidate)
                listed.append(checked)
                control.progress("Finding equilibria", len(listed), 0)
                if len(listed) > 1 and control.remaining() < len(listed) * (size + 10) * _WRITING:
                    raise OutOfTimeError
    except OutOfTimeError:
        cut, search.timed_out = _LIST_CUT_SHORT, True
    except TooLargeError as error:
        cut = f"The search stopped at {error}, so there may be more equilibria."
    remarks = (warning for checked in listed for warning in checked.warnings)
    warnings = list(dict.fromkeys(filter(None, [cut, *search.gaps, *search.warnings, *remarks])))
    complete = search.complete and not cut and not search.timed_out
    found = Solution(method.name or "", listed, complete, warnings, timed_out=search.timed_out)
    if not listed:
        return _any_one(concept, search, found)
    if not complete or not method.group:
        return found
    order, sets, components, remarked = method.group(candidates)
    ordered = [listed[position] for position in order]
    return Solution(found.method, ordered, True, [*warnings, *remarked], sets, components)


def _best(concept: Concept, method: Method, search: Search) -> Solution:
    """The best candidate that passes. It is proven best if the search is complete or it attains a bound."""
    name, proven = method.name or "", False
    best: list[Checked] = []
    search.bound = best_ending(search)
    try:
        with control.time_share(_SEARCH_SHARE):
            for candidate, checked in _passing(concept, method, search, strict=True):
                if not best or total(search, checked) > total(search, best[0]):
                    name, best = candidate.method or method.name or "", [checked]
                if best[0].exact and total(search, best[0]) >= search.bound:
                    break
            else:
                proven = bool(best) and search.complete and not search.timed_out
    except OutOfTimeError:
        search.timed_out = True
    except TooLargeError:
        pass
    proven |= any(own.exact and total(search, own) >= search.bound for own in best)
    timed_out, bound = search.timed_out and not proven, None if proven else search.bound
    warnings = [_UNPROVEN] * (not proven) + [_BEST_CUT_SHORT] * timed_out + search.warnings
    found = Solution(name, best, warnings=warnings, optimal=proven, timed_out=timed_out, bound=bound)
    return found if best else _any_one(concept, search, found)

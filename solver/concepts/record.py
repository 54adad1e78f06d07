"""The record that defines a solution concept. docs/adding-a-concept.md builds one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from cournot.solver.checks.verdict import Verdict
from cournot.solver.methods.search import Candidate, Goal, Grouping, Problem, Propose, Search


class Option(Enum):
    """A field of `Goal` that only some concepts take, and the reason why the others do not."""

    ALL = "all", "its equilibria cannot be listed"
    SYMMETRIC = "symmetric", "its methods cannot make players play alike"
    MAXIMIZE = "maximize", "its method leaves no choice of equilibrium"
    LEADER = "leader", "no player commits first"
    COMMITMENT = "commitment", "no player commits first"
    LAMBDA = "lambda_", "its players always choose a best action"
    TOLERANCE = "tolerance", "its precision is fixed"

    def __init__(self, field: str, refusal: str) -> None:
        self.field, self.refusal = field, refusal


class Task(Flag):
    """What a goal wants of a method."""

    ONE = auto()
    ALL = auto()
    BEST = auto()

    @staticmethod
    def of(goal: Goal) -> Task:
        return Task.ALL if goal.all else Task.ONE if goal.maximize is None else Task.BEST


def always(_: Problem) -> bool:
    return True


def never(_: Problem) -> bool:
    return False


def two_players(problem: Problem) -> bool:
    return problem.players == 2


class Method(NamedTuple):
    name: str | None
    """None for a shortcut that a request cannot name. Each of its candidates names the method that found it.
    """
    propose: Propose
    applies: Callable[[Problem], bool] = always
    tasks: Task = Task.ONE
    by_default: Callable[[Problem], bool] = always
    """Where it applies, whether it is chosen for a goal that names no method."""
    fallible: bool = False
    """Whether it may find nothing, so that the next method is tried. Otherwise, finding nothing is an error.
    """
    optimal: bool = False
    """Whether it maximises by itself, so that its first candidate to pass the check is the best."""
    group: Callable[[Sequence[Candidate[Any]]], Grouping] | None = None
    """Orders and groups a complete list."""
    instead: str = ""
    """What to try if time runs out before this method has found one equilibrium."""


class Concept(NamedTuple):
    summary: str
    """The definition, in one sentence."""
    methods: Sequence[Method]
    """In order of preference."""
    check: Callable[[Problem, Candidate[Any]], Verdict]
    """Raises `RejectedError` with the reason if the candidate is not an equilibrium of this concept."""
    options: Sequence[Option] = ()
    reduce: Callable[[Problem], Goal | None] = lambda _: None
    """A goal to solve instead, where every answer to that one is an answer to this one.

    Raises `InputError` for a game to which the concept does not apply.
    """
    graph_refusal: str | None = "it needs a table or a tree"
    """Why it does not apply to a decision graph. None if the lone player's optimal policy answers it."""
    always_exists: bool = True
    """Whether every game has such an equilibrium. If not, an answer may be empty."""
    judge: Callable[[Search, Any], str] | None = None
    """Decides a user's own `Claim`, as `judges/claim.py` describes. By default `check` decides it."""


def deferred(name: str, package: str = "cournot.solver.methods") -> Callable[..., Any]:
    """The function "module:function" of `solver/methods/`, imported when called, to keep start-up fast."""
    module, function = name.split(":")
    imported = cache(lambda: import_module(f"{package}.{module}"))
    return lambda *arguments: getattr(imported(), function)(*arguments)


def deferred_judge(name: str) -> Callable[..., Any]:
    """The same for a function of `solver/concepts/judges/`."""
    return deferred(name, "cournot.solver.concepts.judges")

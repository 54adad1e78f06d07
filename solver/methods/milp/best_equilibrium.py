"""The Nash equilibrium of a two-player game that is best for the players whom the goal favours.

A mixed-integer model in floats guesses its supports, and linear programs solve those exactly. That proves
nothing about other equilibria. In a table, the best correlated equilibrium bounds them all, which is often
proof enough. Otherwise the extreme equilibria are enumerated, for a limited time.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cournot.solver.forms.table import Table
from cournot.solver.methods.common.plans import profile_of
from cournot.solver.methods.correlated.program import greatest_total
from cournot.solver.methods.enumeration import extreme
from cournot.solver.methods.lp.supports import on_supports
from cournot.solver.methods.milp import model
from cournot.solver.methods.search import Candidate, Search, TooLargeError
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import OutOfTimeError

_MANY_ACTIONS = 80
"""With more actions than this the model is slow. Enumeration is then tried first, since dominance often
leaves few actions.
"""
_FEW_NODES = 300
"""A game with many ties needs fewer nodes than this. One that needs more is often listed much sooner."""
_FIRST_SECONDS, _PROOF_SECONDS = 5, 20
_MOST_CELLS_TO_BOUND = 10_000


def propose(search: Search) -> Iterator[Candidate[Any]]:
    form, favoured = search.sequence_form, search.goal.maximize or ()
    supports, tried_for = None, 0.0
    if not search.goal.method:
        if form.action_count > _MANY_ACTIONS:
            tried_for = min(_FIRST_SECONDS, control.remaining() / 4)
        elif not (supports := model.best_supports(form, favoured, _FEW_NODES)):
            tried_for = min(_PROOF_SECONDS, control.remaining() / 3)
    if tried_for:
        yield from _enumerated(search, tried_for)
        if search.complete:
            return
    supports = supports or model.best_supports(form, favoured)
    if not supports or not (plans := on_supports(form, supports)):
        yield from _enumerated(search, math.inf)
        return
    if isinstance(search.form, Table) and search.form.payoffs[0].size <= _MOST_CELLS_TO_BOUND:
        with suppress(OutOfTimeError), control.time_share(1 / 2):
            search.bound = greatest_total(search.form, favoured)
    yield Candidate(profile_of(search.strategic_form, plans), guess=True)
    if tried_for < _PROOF_SECONDS:
        yield from _enumerated(search, _PROOF_SECONDS)


def _enumerated(search: Search, seconds: float) -> Iterator[Candidate[Any]]:
    try:
        for candidate in control.limited(extreme.propose(search), seconds):
            yield candidate._replace(method="vertex-enumeration")
    except OutOfTimeError:
        control.checkpoint()  # Raises again if it was the request's own time that ran out.
    except TooLargeError:
        pass

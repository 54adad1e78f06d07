"""Answering one request that arrived as bytes, in whichever process is to do the work."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cournot.api.core import problems
from cournot.api.core.call import Call
from cournot.api.core.encoding import TAGGED, to_json
from cournot.api.core.fields import Query, read_fields
from cournot.api.core.inputs import read_body
from cournot.api.verbs.declaration import Verb
from cournot.api.verbs.registry import VERBS
from cournot.api.workers.watchdog import enforced
from cournot.solver.forms.table import Table
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, OutOfTimeError

_TINY_BYTES = 4096
_TINY_CELLS = 100
_TINY_COMMAS = 3 * _TINY_CELLS
"""Enough for two payoffs in each cell, the names and a profile. A body with more is not parsed here."""
_TINY_SECONDS = 0.02
_TINY_VERBS = {"solve", "evaluate", "best-response", "advise"}
_TINY_OPTIONS = {"numbers", "include_profile", "time_limit", "profile", "player", "at"}


class Reply(NamedTuple):
    status: int
    body: bytes
    media_type: str = "application/json"
    repeatable: bool = False
    """True if the answer came well within its time limit, so that it may be cached."""
    headers: Mapping[str, str] | None = None

    @classmethod
    def of_error(cls, error: Exception) -> Reply:
        problem = problems.problem_of(error, waited_for=True)
        return cls(problem.status, problem.encode(), problems.MEDIA_TYPE)


class TimeLimits(NamedTuple):
    default: float
    most: float

    def of(self, call: Call[Any]) -> float:
        seconds: float = min(call.request.time_limit or self.default, self.most)
        return seconds


@dataclass(frozen=True)
class Ask:
    """A request as it came over HTTP. Workers get it unparsed, so that no parsing blocks the server."""

    verb: str
    body: bytes
    query: Query = ()
    content_type: str = ""
    parameter: tuple[str, tuple[str, ...]] | None = None
    """A shorthand route's parameter, and the path in the request where the route has put its value."""
    accepted: str = "json"
    """The format that the Accept header prefers. The request's own "format" wins."""

    def read(self) -> Call[Any]:
        verb, body, options = (
            VERBS[self.verb],
            read_body(self.body, self.content_type),
            read_fields(self.query),
        )
        call = verb.read(body, options)
        if self.accepted == "json" or "format" in call.request.model_fields_set:
            return call
        return verb.read(body, options | {"format": self.accepted})

    def answer(self, call: Call[Any]) -> Reply:
        return reply_to(VERBS[self.verb], call, self.query)

    def refuse(self, error: Exception) -> Reply:
        """An error points at what the user wrote."""
        if self.parameter and isinstance(error, InputError):
            name, path = self.parameter
            if error.path[: len(path)] == path:
                error = InputError(error.cause, name, *error.path[len(path) :])
        return Reply.of_error(error)


def reply_to(verb: Verb, call: Call[Any], query: Query) -> Reply:
    answer = verb.run(call)
    if TAGGED in query and call.request.format == "json":
        return Reply(200, to_json(answer, "tagged").encode())
    return Reply(200, *verb.render(answer, call))


def answer_if_tiny(ask: Ask) -> Reply | None:
    """A small table costs less to solve than to send to a worker, and loads nothing heavy."""
    if len(ask.body) > _TINY_BYTES or ask.body.count(b",") > _TINY_COMMAS:
        return None
    if ask.verb not in _TINY_VERBS or not ask.body.lstrip().startswith(b"{"):
        return None
    try:
        with control.time_limit(_TINY_SECONDS):
            call = ask.read()
            if not call.spec.literal or not call.request.model_fields_set <= _TINY_OPTIONS:
                return None
            form = call.game.form
            tiny = isinstance(form, Table) and len(form.shape) <= 2 and math.prod(form.shape) <= _TINY_CELLS
            return ask.answer(call) if tiny else None
    except OutOfTimeError:
        return None
    except Exception as error:
        return ask.refuse(error)


def answer_in_worker(ask: Ask, limits: TimeLimits) -> Reply:
    """The process is killed if native code overruns the time limit."""
    try:
        with enforced(limits.default):
            call = ask.read()
        with enforced(seconds := limits.of(call)):
            reply = ask.answer(call)
            return reply._replace(repeatable=control.remaining() > 0.9 * seconds)
    except Exception as error:
        return ask.refuse(error)

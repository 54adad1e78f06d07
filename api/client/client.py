"""A client for a running service, with the verbs and answers of the library."""

from __future__ import annotations

import operator
import os
import string
import threading
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from numbers import Real
from typing import Any, Self, overload
from urllib.parse import quote

from pydantic import ValidationError

from cournot.api.core.answers import Answer, remember_numbers, remember_origin
from cournot.api.core.bodies import as_request, key_in, with_options
from cournot.api.core.call import Call
from cournot.api.core.encoding import TAGGED
from cournot.api.core.inputs import read_body, read_object
from cournot.api.core.job_status import OPEN, Batch, Job
from cournot.api.core.origin import unknown_call
from cournot.api.core.problems import Problem, ServiceError
from cournot.api.core.requests import BINARY_FORMATS, Request
from cournot.api.core.tagged_json import read_tagged, typed, write_request
from cournot.api.render.formats import MEDIA_TYPES
from cournot.api.render.progress import progress_shown
from cournot.api.verbs.declaration import Verb
from cournot.api.verbs.registry import VERBS, VerbMethods, verb_named
from cournot.games.core.arrays import has_labels, is_frame, is_series
from cournot.games.core.registry import read_spec
from cournot.games.explicit.normal import Normal
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import CournotError, OutOfTimeError

_LONGEST_KEPT, _KEPT_BYTES = 2**20, 2**25
"""The most that is kept of one request, and of all jobs and batches."""


@dataclass(frozen=True, kw_only=True)
class BatchResult:
    """The outcome of one line of a batch: a `result` or an `error`."""

    id: int | str
    result: Answer | str | None = None
    error: Problem | None = None


class Client(VerbMethods):
    """A client for a running service. Each verb is a method, with the library's arguments and answers.

    `key` is the API key, by default from COURNOT_API_KEY. A path given as a game is read on this machine. A
    call that fails in the network, or finds the service busy, is tried up to `retries` more times, and no
    retry queues the same work twice. It raises the library's errors, and `ServiceError` for the rest.
    """

    def __init__(self, url: str = "http://127.0.0.1:8000", key: str | None = None, retries: int = 8) -> None:
        from cachetools import LRUCache

        from cournot.api.client.connection import Connection

        self._connection = Connection(url, key or os.environ.get("COURNOT_API_KEY"), retries)
        self._sent: LRUCache[str, list[bytes]] = LRUCache(_KEPT_BYTES, lambda lines: sum(map(len, lines)) + 1)
        """The requests of recent jobs and batches, from which their answers know their games."""
        self._sent_lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. Leaving a `with` block does so too."""
        self._connection.close()

    def library(self) -> Mapping[str, str]:
        """The service's classic games that are written as rules: the text of each, by its kind."""
        games = self._connection.send("GET", "/v1/games").json()["games"]
        return {game["kind"]: game["rules"] for game in games if "rules" in game}

    def submit(self, game: object, verb: str | None = None, *, key: str | None = None, **options: Any) -> Job:
        """Queue a job, by default to solve. The same idempotency `key` again gives the same job."""
        request, doubts = _request(game, {"verb": verb and verb_named(verb).name, **options})
        _warn(doubts)
        body = write_request(request)
        job = typed(Job, self._submit("/v1/jobs", body, key))
        self._remember_sent(job.id, [body])
        return job

    def submit_batch(self, requests: Iterable[object], *, key: str | None = None) -> Batch:
        """Queue a batch. Each item is a game, or a request with an optional "id" and "verb"."""
        lines = []
        for number, item in enumerate(requests, 1):
            request, doubts = _request(item, {})
            _warn([f"Line {number}: {doubt}" for doubt in doubts])
            lines.append(write_request(request))
        batch = typed(Batch, self._submit("/v1/batches", b"\n".join(lines), key))
        self._remember_sent(batch.id, lines)
        return batch

    def job(self, id: str) -> Job:
        """A job's present state."""
        return typed(Job, self._json("GET", _path("jobs", id)))

    def batch(self, id: str) -> Batch:
        """A batch's present state."""
        return typed(Batch, self._json("GET", _path("batches", id)))

    @overload
    def cancel(self, work: Job) -> Job: ...
    @overload
    def cancel(self, work: Batch) -> Batch: ...
    def cancel(self, work: Job | Batch) -> Job | Batch:
        """Cancel a job or a batch, and give its state. Results that are already stored are kept."""
        path = _path("jobs" if isinstance(work, Job) else "batches", work.id)
        return typed(type(work), self._json("DELETE", path))

    def result(self, job: Job, timeout: float | None = None) -> Answer | str:
        """Wait for a job's answer, or raise its error. The job goes on if the wait times out."""
        from cournot.api.client.connection import raised

        start, pause = time.monotonic(), 0.02
        with progress_shown("Waiting for the job"):
            while (state := self._json("GET", _path("jobs", job.id)))["status"] in OPEN:
                if timeout is not None and time.monotonic() - start > timeout:
                    raise OutOfTimeError(f"the job is still {state['status']} after {timeout:g} s")
                control.progress("Done so far", state["progress"], 1)
                time.sleep(pause := min(1.5 * pause, 1))
        if "error" in state:
            raise raised(typed(Problem, state["error"]))
        if "result" not in state:
            raise ServiceError(410, "the job was cancelled")
        return _answer(state["result"], next(self._recall_sent(job.id), None))

    def results(self, batch: Batch) -> Iterator[BatchResult]:
        """Yield each line's outcome in input order, as it arrives. Raises if the batch is cancelled."""
        missing, sent = batch.total, self._recall_sent(batch.id)
        for line in self._connection.lines(_path("batches", batch.id) + "/results", 0, follow="true"):
            record, request, missing = read_tagged(line), next(sent, None), missing - 1
            if "error" in record:
                yield BatchResult(id=record["id"], error=typed(Problem, record["error"]))
            else:
                yield BatchResult(id=record["id"], result=_answer(record["result"], request))
        if missing:
            raise ServiceError(410, f"the batch was cancelled with {missing:,} of its lines unanswered")

    def _ask(self, verb: Verb, game: object, options: Mapping[str, Any]) -> Answer | str | bytes:
        request, doubts = _request(game, options, verb)
        body = write_request(request)
        with progress_shown(verb.name):
            response = self._connection.send("POST", f"/v1/{verb.name}", content=body, params=[TAGGED])
        media_type = response.headers["content-type"]
        is_text = media_type.startswith(("text/", MEDIA_TYPES["svg"]))
        if is_text or media_type in (MEDIA_TYPES[format] for format in BINARY_FORMATS):
            _warn(doubts)
            return response.text if is_text else response.content
        data = read_tagged(response.content)
        answer = typed(verb.answer, data | {"warnings": [*doubts, *data["warnings"]]})
        _remember(answer, body)
        if written := key_in(request, "numbers"):
            remember_numbers(answer, Request.read({written: request[written]}).numbers)
        return answer

    def _remember_sent(self, id: str, requests: list[bytes]) -> None:
        with self._sent_lock, suppress(ValueError):  # The cache refuses what is larger than itself.
            self._sent[id] = requests

    def _recall_sent(self, id: str) -> Iterator[bytes]:
        with self._sent_lock:
            return iter(self._sent.get(id, ()))

    def _submit(self, path: str, body: bytes, key: str | None) -> Any:
        headers = {"Idempotency-Key": quote(key or os.urandom(16).hex(), safe=string.punctuation + " ")}
        return self._json("POST", path, content=body, params=[TAGGED], headers=headers)

    def _json(self, method: str, path: str, **parts: Any) -> Any:
        return read_tagged(self._connection.send(method, path, **parts).content)


def _path(plural: str, id: str) -> str:
    return f"/v1/{plural}/{quote(id, safe='')}"


def _request(
    game: object, options: Mapping[str, Any], verb: Verb | None = None
) -> tuple[dict[str, Any], list[str]]:
    """The request, and the warnings from reading its frames, which the service never sees.

    Without `verb`, it is a job's or a line's request, which may name its own.
    """
    request = as_request(read_object(game), ("id", "verb"))
    if given := {key: value for key, value in options.items() if value is not None}:
        verb = verb or verb_named(given.get("verb") or request.get("verb") or "solve")
        request = with_options(request, given, verb.request)
    if isinstance(request["game"], Mapping) and _holds_frames(request["game"]):
        request["game"] = read_spec(request["game"])
    doubts: list[str] = []
    if isinstance(request["game"], Normal):
        request["game"] = request["game"].without_frames(doubts)
    for name in ("profile", "path", "start", "beliefs", "counts"):
        if key := key_in(request, name):
            request[key] = _by_label(request[key], name == "counts")
    return request, doubts


def _by_label(data: Any, counts: bool) -> Any:
    """JSON's list would lose the labels of a pandas series. Counts go as a mapping, and a mix as pairs."""
    if not counts and has_labels(data):
        return [[label if isinstance(label, Real) else str(label), value] for label, value in data.items()]
    if isinstance(data, Mapping) or (counts and is_series(data)):
        return {name: _by_label(own, counts) for name, own in data.items()}
    return [_by_label(own, counts) for own in data] if isinstance(data, list | tuple) else data


def _warn(doubts: Iterable[str]) -> None:
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)


def _holds_frames(spec: Mapping[str, Any]) -> bool:
    """A frame's labels are part of the game, so it is read here, as the library reads it."""
    firsts = (value[0] if isinstance(value, list | tuple) and value else value for value in spec.values())
    return any(map(is_frame, firsts))


def _remember(answer: Answer, request: bytes | None) -> None:
    if request and len(request) <= _LONGEST_KEPT:
        remember_origin(answer, partial(_call, type(answer), request))


def _call(kind: type[Answer], request: bytes) -> Call[Any]:
    """The request is read only once its answer is shown."""
    verb = next(verb for verb in VERBS.values() if verb.answer is kind)
    body = read_body(request, "application/json")
    try:
        return verb.read({key: value for key, value in body.items() if key not in ("id", "verb")})
    except CournotError:  # The service may know a kind or an option that this installation does not.
        return unknown_call(verb.request)


def _answer(data: Any, request: bytes | None) -> Answer | str:
    """A stored result does not name its verb, but no two answers need the same fields."""
    if isinstance(data, str):
        return data
    any_answer: Any = reduce(operator.or_, (verb.answer for verb in VERBS.values()))
    try:
        answer: Answer = typed(any_answer, data)
    except ValidationError:
        raise ServiceError(502, "the service gave a kind of answer that this client does not know") from None
    _remember(answer, request)
    return answer

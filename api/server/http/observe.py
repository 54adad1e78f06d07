"""A request id, a log line and metrics for every request."""

from __future__ import annotations

import logging
import random
import re
import time

from prometheus_client import CollectorRegistry, Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_log = logging.getLogger("cournot")

_SANE_ID = re.compile(rb"[\w.:-]{1,100}")
_METHODS = {"GET", "HEAD", "POST", "DELETE"}
_PROBES = {"/healthz", "/readyz", "/metrics"}


class Observer:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app, self._random = app, random.Random()
        labels = ["method", "route", "status"]
        self._requests = Counter("cournot_requests", "Requests answered.", labels, registry=registry)
        self._seconds = Histogram(
            "cournot_request_seconds",
            "Time to answer.",
            ["route"],
            buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 600),
            registry=registry,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = dict(scope["headers"]).get(b"x-request-id", b"")
        request_id = given if _SANE_ID.fullmatch(given) else b"%016x" % self._random.getrandbits(64)
        status, start = 500, time.perf_counter()

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                added = (b"x-request-id", request_id), (b"x-content-type-options", b"nosniff")
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            return await self._app(scope, receive, send_marked)
        finally:
            self._record(scope, request_id.decode(), status, time.perf_counter() - start)

    def _record(self, scope: Scope, request_id: str, status: int, seconds: float) -> None:
        """Labels come from the routes and not from the request, so that their number is bounded.
        Neither the query nor any header is logged.
        """
        route = getattr(scope.get("route"), "path", "other")
        self._requests.labels(
            scope["method"] if scope["method"] in _METHODS else "other", route, status
        ).inc()
        self._seconds.labels(route).observe(seconds)
        if not _log.isEnabledFor(level := logging.DEBUG if route in _PROBES else logging.INFO):
            return
        fields = {
            "request_id": request_id,
            "method": scope["method"],
            "path": scope["path"][:200],
            "status": status,
            "ms": round(seconds * 1000, 2),
        }
        _log.log(level, "request", extra=fields)

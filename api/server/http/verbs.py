"""POST /v1/VERB.

Routing is a fair part of the time that a small game takes. So these routes stand on the application itself,
which FastAPI searches faster than an included router, and they read their own requests.
"""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute

from cournot.api.render.formats import FORMAT_TYPES
from cournot.api.server.http import openapi
from cournot.api.server.http.exchange import answer, ask_of
from cournot.api.verbs.declaration import Verb
from cournot.api.verbs.registry import VERBS


class _DirectRoute(APIRoute):
    """Its endpoint gets the bare request, with no parameters or dependencies resolved."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


def install(app: FastAPI) -> None:
    for verb in VERBS.values():
        _add_route(app, verb)


def _add_route(app: FastAPI, verb: Verb) -> None:
    async def route(request: Request) -> Response:
        return await answer(request, await ask_of(request, verb.name))

    app.router.add_api_route(
        f"/v1/{verb.name}",
        route,
        methods=["POST"],
        route_class_override=_DirectRoute,
        tags=["verbs"],
        operation_id=verb.name.replace("-", "_"),
        summary=verb.request.__doc__,
        description="The body may also be a bare game, with the options in the query string.",
        openapi_extra=openapi.operation(verb.answer, verb.request, verb.request.example, texts=FORMAT_TYPES),
    )

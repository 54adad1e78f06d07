"""What routes share: reading a bounded body, handing work to a process, and replying."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import replace
from typing import Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from cournot.api.core.problems import ServiceError
from cournot.api.core.settings import Settings
from cournot.api.server.http import cache
from cournot.api.server.http.accept import accepted_format
from cournot.api.server.http.state import service_of
from cournot.api.workers.answering import Ask, Reply, TimeLimits, answer_if_tiny, answer_in_worker

_GONE = "the client went away"
_ADVICE = {408: {"Connection": "close"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}
"""The headers that go with these statuses."""


def settings_of(request: Request) -> Settings:
    return service_of(request).settings


def owner_of(request: Request) -> str:
    """Stands for the request's API key; empty in a service without keys."""
    owner: str = request.scope["owner"]
    return owner


async def chunks_of(request: Request) -> AsyncIterator[bytes]:
    try:
        async for chunk in request.stream():
            yield chunk
    except ClientDisconnect:
        raise ServiceError(400, _GONE) from None


async def body_of(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request)])


async def ask_of(request: Request, verb: str) -> Ask:
    query, content_type = request.query_params.multi_items(), request.headers.get("content-type", "")
    return Ask(verb, await body_of(request), query, content_type)


async def answer(request: Request, ask: Ask) -> Response:
    accepted = accepted_format(request.headers.get("accept", ""))
    response = await _answer(request, ask if accepted == ask.accepted else replace(ask, accepted=accepted))
    response.headers["Vary"] = "Accept"
    return response


async def _answer(request: Request, ask: Ask) -> Response:
    if reply := answer_if_tiny(ask):
        return respond(reply)
    service = service_of(request)
    key = (
        None
        if "no-cache" in request.headers.get("cache-control", "")
        else cache.key_of(ask, owner_of(request))
    )
    if key and (reply := service.cache.get(key)):
        return respond(reply._replace(headers={"Cache-Status": "cournot; hit"}))
    limits = TimeLimits(service.settings.time_limit, service.settings.max_time_limit)
    reply = await from_worker(request, answer_in_worker, ask, limits)
    if key:
        service.cache.put(key, reply)
    return respond(reply)


async def from_worker(request: Request, function: Callable[..., Reply], *arguments: Any) -> Reply:
    """The work is stopped if the client goes away. The body, if it matters, must have been read."""
    work = asyncio.ensure_future(service_of(request).run(function, *arguments))
    gone = asyncio.ensure_future(_disconnect(request))
    try:
        await asyncio.wait((work, gone), return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ServiceError(400, _GONE)
        return work.result()
    finally:
        work.cancel()
        gone.cancel()


async def in_worker(request: Request, function: Callable[..., Reply], *arguments: Any) -> Response:
    return respond(await from_worker(request, function, *arguments))


async def _disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def respond(reply: Reply) -> Response:
    headers = _ADVICE.get(reply.status, reply.headers)
    return Response(reply.body, reply.status, headers, reply.media_type)


def refusal(error: Exception, headers: Mapping[str, str] | None = None) -> Response:
    return respond(Reply.of_error(error)._replace(headers=headers))

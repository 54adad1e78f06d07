"""The application: its routes, its guards, and errors as problem details."""

from __future__ import annotations

import asyncio
import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from prometheus_client import CollectorRegistry, ProcessCollector
from starlette.exceptions import HTTPException

import cournot
from cournot.api.core.problems import ServiceError
from cournot.api.core.settings import Settings
from cournot.api.server.http import chemin_de_fer, convert, games, health, jobs, openapi, verbs
from cournot.api.server.http.bodies import BodyLimits
from cournot.api.server.http.exchange import refusal
from cournot.api.server.http.guard import Guard
from cournot.api.server.http.observe import Observer
from cournot.api.server.http.state import Service
from cournot.api.server.web import routes as pages
from cournot.solver.runtime.errors import CournotError, quote


def create_app(settings: Settings, any_host: bool = False) -> FastAPI:
    """`any_host` lets a service without keys answer to names other than localhost."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        service = app.state.service = Service(settings)
        registry.register(health.ServiceMetrics(service))
        try:
            await asyncio.gather(service.run(os.getpid), asyncio.to_thread(service.executor.wait))
            # Objects made at start-up live for good. Scanning them in each collection would stall the loop.
            gc.freeze()
            service.compiler.start()
            yield
        finally:
            service.close()

    app = FastAPI(
        title="cournot",
        summary="Exact, checked equilibria for tables, trees and casino games.",
        version=cournot.__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        exception_handlers={CournotError: _on_error, HTTPException: _on_error, Exception: _on_error},
    )
    app.state.registry = registry
    verbs.install(app)
    for module in (convert, games, chemin_de_fer, jobs, health, pages):
        app.include_router(module.router)
    app.add_middleware(BodyLimits, most=settings.max_body_bytes, idle_seconds=settings.idle_seconds)
    app.add_middleware(Guard, keys=settings.api_keys, any_host=any_host)
    app.add_middleware(Observer, registry=registry)
    openapi.install(app)
    return app


async def _on_error(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return refusal(error)
    route = f"{request.method} {quote(request.scope['path'])}"
    problem = ServiceError(error.status_code, f"{route}: {error.detail}; see /openapi.json")
    return refusal(problem, error.headers)

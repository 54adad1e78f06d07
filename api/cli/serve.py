"""The commands of an operator: `serve`, `worker` and `compile`."""

from __future__ import annotations

import gc
import logging
import signal
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from cournot.solver.runtime.collector import collector_paused
from cournot.solver.runtime.errors import CournotError, InputError

commands = typer.Typer()

_DRAIN_SECONDS = 8
"""How long requests may go on after SIGTERM. Docker waits ten before it kills."""


@commands.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="Any address but loopback needs COURNOT_API_KEYS.")] = "127.0.0.1",
    no_auth: Annotated[
        bool, typer.Option("--no-auth", help="Go without API keys on any address, under any host name.")
    ] = False,
) -> None:
    """Run the HTTP service, which also works on queued jobs."""
    with collector_paused():
        import uvicorn

        from cournot.api.core.loopback import is_loopback
        from cournot.api.core.settings import Settings
        from cournot.api.server import logs
        from cournot.api.server.app import create_app
        from cournot.api.server.http.protocol import closing_idle_connections
        from cournot.api.server.jobs.database import database_url

        gc.freeze()  # What the imports made lives for good, so no collection need search it.

    settings = Settings.from_environment()
    database_url(settings)
    if not (is_loopback(host) or settings.api_keys or no_auth):
        raise InputError(
            f"anyone who can reach {host} could use this service; set COURNOT_API_KEYS, or pass --no-auth"
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CournotError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    url = f"http://{f'[{host}]' if family == socket.AF_INET6 else host}:{listener.getsockname()[1]}"
    key = ' -H "Authorization: Bearer $KEY"' if settings.api_keys else ""
    with logs.structured(settings.log_level):
        app = create_app(settings, no_auth)
        config = uvicorn.Config(
            app,
            http=closing_idle_connections(settings.idle_seconds),
            ws="none",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
        server = uvicorn.Server(config)
        # This takes a signal that comes before uvicorn listens for them, or that it passes on at its end.
        _on_stop_signal(lambda: setattr(server, "should_exit", True))
        typer.echo(
            f"cournot is listening on {url}. Open it in a browser, or try:\n\n"
            f"""  curl -s '{url}/v1/solve?numbers=fraction'{key} -d '{{"kind": "chemin-de-fer"}}'\n"""
        )
        server.run([listener])


@commands.command()
def worker(
    heartbeat_file: Annotated[
        Path | None, typer.Option(help="Touched each second while the store is in reach, for health checks.")
    ] = None,
) -> None:
    """Work on queued jobs, from COURNOT_DATABASE_URL or else the store in COURNOT_HOME."""
    from cournot.api.core.settings import Settings
    from cournot.api.server import logs
    from cournot.api.server.jobs.executor import Executor

    settings = Settings.from_environment()
    stopped = threading.Event()
    _on_stop_signal(stopped.set)
    with logs.structured(settings.log_level):
        executor = Executor(settings)
        executor.wait()
        logging.getLogger("cournot").info("worker started", extra={"processes": settings.job_processes})
        try:
            while not stopped.wait(1):
                if heartbeat_file and not executor.fault:
                    heartbeat_file.touch()
        except OSError as error:
            raise CournotError(f"cannot write {heartbeat_file}: {error.strerror}") from None
        finally:
            executor.stop()


@commands.command("compile")
def compile_() -> None:
    """Compile every kernel now, so that no first use has to."""
    from cournot.api.cli.output import progress_bars
    from cournot.api.workers.precompile import compile_kernels

    with progress_bars():
        compile_kernels()


def _on_stop_signal(stop: Callable[[], None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop())

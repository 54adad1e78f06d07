"""The `cournot` program: its commands and its exit status."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

import cournot
from cournot.api.cli.verbs import command_for
from cournot.api.verbs.registry import VERBS
from cournot.solver.runtime.errors import CournotError, InputError

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""More than loading numpy and numba makes."""


def application(command: str | None = None) -> typer.Typer:
    """With every command or, to start faster, only with the verb that `command` names."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in [command] if command in VERBS else VERBS:
        app.command(name, help=VERBS[name].request.__doc__)(command_for(VERBS[name]))
    if command not in VERBS:
        from cournot.api.cli import batch, convert, games, serve

        for module in (convert, games, batch, serve):
            app.add_typer(module.commands)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"cournot {cournot.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Exact, checked equilibria for tables, trees and casino games."""


def main() -> None:
    """Exit with 2 for bad input, and 1 for any other failure."""
    # What the imports make lives to the end. Searching it for cycles is a sixth of a small solve's time.
    gc.freeze()
    atexit.register(gc.freeze)
    # pydantic would read the metadata of every installed package, to look for its plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    command = sys.argv[1] if len(sys.argv) > 1 else None
    if command in VERBS:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        application(command)(prog_name="cournot")
    except CournotError as error:
        typer.echo(f"error: {error}", err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)

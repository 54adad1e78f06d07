"""The public surface, as lines of text. `python -m tests.surface` adds what is new to the fixture."""

import dataclasses
import inspect

import typer

import cournot
from cournot.api.cli.commands import application
from cournot.api.core.catalogue import catalogue
from cournot.api.core.settings import Settings
from cournot.api.server.app import create_app
from cournot.games.core.game import Game
from cournot.solver.concepts.gate import CONCEPTS
from tests.support import FIXTURES

RELEASED = FIXTURES / "surface.txt"


def _signature(name, function):
    """A position is public too, where an argument can be given by it."""
    yield f"python {name}"
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD and parameter.name != "self":
            yield f"python {name}({position}: {parameter.name})"
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield f"python {name}({parameter.name}=)"


def _python():
    for name in cournot.__all__:
        value = getattr(cournot, name)
        yield from _signature(name, value) if inspect.isfunction(value) else [f"python {name}"]
        if dataclasses.is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(value))
    for name, method in inspect.getmembers(cournot.Client, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            yield from _signature(f"Client.{name}", method)
    members = [(cournot.Answer, "to_json"), (cournot.Spec, "to_nashpy"), (cournot.InputError, "pointer")]
    shown = ("to_frame", "plot", "to_latex", "to_markdown", "to_tikz", "to_forest")
    for name in shown:
        yield from _signature(f"Answer.{name}", getattr(cournot.Answer, name))
    for method in cournot.Spec.plot, cournot.Regimes.at, cournot.Regime.at:
        yield from _signature(method.__qualname__, method)
    yield from (f"python {kind.__name__}.{name}" for kind, name in members if hasattr(kind, name))


def _commands():
    for name, command in typer.main.get_command(application()).commands.items():
        yield f"command {name}"
        flags = (flag for parameter in command.params for flag in parameter.opts + parameter.secondary_opts)
        yield from (f"command {name} {flag}" for flag in flags if flag.startswith("-"))


def _fields(owner, schema):
    for name, field in schema.get("properties", {}).items():
        yield f"{owner}.{name}"
        for option in field.get("anyOf", [field]):
            yield from (f"{owner}.{name} = {value}" for value in option.get("enum", []))


def _http():
    document = create_app(Settings()).openapi()
    for path, routes in document["paths"].items():
        for method, route in routes.items():
            yield f"route {method.upper()} {path} as {route['operationId']}"
            yield from (f"route {method.upper()} {path} ?{p['name']}" for p in route.get("parameters", []))
    for name, schema in document["components"]["schemas"].items():
        yield from _fields(f"schema {name}", schema)
    for game in catalogue().games:
        yield f"kind {game.kind}"
        for verb, schema in game.options.items():
            yield from _fields(f"kind {game.kind} {verb}", schema)
        if game.built_in and type(cournot.spec(game.kind).build()).report is not Game.report:
            yield from (f"kind {game.kind} report.{key}" for key in cournot.solve(game.kind).report)


def surface():
    settings = (f"setting COURNOT_{name.upper()}" for name in Settings.model_fields)
    return {*_python(), *_commands(), *_http(), *settings, *(f"concept {name}" for name in CONCEPTS)}


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines()) if RELEASED.exists() else set()


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())), encoding="utf-8")

"""A spec for each game of the library, made from its text when the registry first asks for it.

The file's name is the kind, and its docstring describes it. Its parameters are the kind's keys, each
described by the comment on its line.
"""

from __future__ import annotations

import ast
from functools import cache
from typing import Any, ClassVar, Literal

from pydantic import Field, create_model

from cournot.games.classics.library import library
from cournot.games.core.game import Game, Spec
from cournot.games.core.model import Exact, Listed, given_keys, listed_default
from cournot.games.core.numbers import read_number
from cournot.games.core.registry import class_name
from cournot.games.rules.language.source import Source
from cournot.games.rules.spec import Rules


class _FromRules(Spec):
    text: ClassVar[str]

    built_in = True

    def build(self) -> Game:
        parameters = {key: value for key, value in given_keys(self).items() if key != "kind"}
        return Rules(text=self.text, parameters=parameters).build()


@cache
def __getattr__(name: str) -> type[Spec]:
    """A spec by its class's name, which is how the registry and pickle look for it."""
    kind = next((kind for kind in library() if class_name(kind) == name), None)
    if kind is None:
        raise AttributeError(name)
    text = library()[kind]
    source = Source(text)
    arguments = source.entry.args
    fields: dict[str, Any] = {"kind": (Literal[kind], kind)}
    for argument, default in zip(arguments.args, arguments.defaults, strict=True):
        comment = source.lines[argument.lineno - 1].partition("# ")[2]
        fields[argument.arg] = _field(ast.literal_eval(default), comment)
    spec = create_model(
        name,
        __base__=_FromRules,
        __module__=__name__,
        __doc__=ast.get_docstring(ast.Module(source.statements, [])),
        **fields,
    )
    spec.text, spec.examples = text, ({"kind": kind},)
    return spec


def _field(default: Any, description: str) -> tuple[Any, Any]:
    """A parameter is a number, a tuple of numbers, or true or false."""
    if isinstance(default, bool):
        return bool, Field(default, description=description or None)
    if isinstance(default, tuple):
        return Listed[Exact], listed_default(*default, description=description or None)
    return Exact, Field(read_number(default), description=description or None)

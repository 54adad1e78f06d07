"""A Python function as the text of its rules: its own source, its helpers' and the data that they use.

Each definition keeps its line number where it can, so that errors point into the user's own file or cell.
"""

from __future__ import annotations
import __future__

import ast
import dis
import inspect
import linecache
import math
import numbers
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cournot.games.core.arrays import is_series
from cournot.games.rules import limits
from cournot.games.rules.arrays import refuse_array_arithmetic
from cournot.games.rules.language.source import ENTRY
from cournot.games.rules.language.vocabulary import INSTEAD, MODULES
from cournot.games.rules.primitives import Deck
from cournot.games.rules.values.doubles import fraction_behind
from cournot.solver.runtime.errors import InputError

_Definition = ast.FunctionDef | ast.Lambda


def rules_text(function: FunctionType) -> str:
    collector = _Collector()
    name = ENTRY if function.__code__.co_name == "<lambda>" else function.__code__.co_name
    collector.add(name, function)
    lines: list[str] = []
    for first, text in sorted(collector.definitions):
        lines += [""] * (first - 1 - len(lines)) + text.rstrip().split("\n")
    lines += collector.assignments
    if collector.values.setdefault(ENTRY, function) is not function:
        raise InputError(f"{name} uses something else that is named game; give that another name")
    return "\n".join([*lines, f"{ENTRY} = {name}"] if name != ENTRY else lines) + "\n"


class _Collector:
    def __init__(self) -> None:
        self.definitions: list[tuple[int, str]] = []
        """Each with its first line. They name nothing until they are called, so their order is free."""
        self.assignments: list[str] = []
        self.values: dict[str, Any] = {}

    def add(self, name: str, value: Any) -> None:
        if name in self.values:
            if self.values[name] is not value:
                raise InputError(f"the game's functions use {name} for two different things; rename one")
            return
        alias = next((other for other, known in self.values.items() if known is value), None)
        self.values[name] = value
        if isinstance(value, ModuleType):
            self.assignments.append(f"import {self._module(name, value)} as {name}")
        elif found := _builtin(value):
            self.assignments += [f"from {found[0]} import {found[1]} as {name}"] * (found[1] != name)
        elif alias and isinstance(value, list | dict | set | Deck):
            self.assignments.append(f"{name} = {alias}")
        elif isinstance(value, FunctionType):
            self._add_function(name, value)
        else:
            self.assignments.append(f"{name} = {self._literal(name, value, 0)}")

    def _module(self, name: str, module: ModuleType) -> str:
        if module.__name__ not in MODULES:
            mend = INSTEAD.get(
                module.__name__, f"import the functions themselves: from {module.__name__} import ..."
            )
            raise InputError(f"rules cannot use the module {name}; {mend}")
        return module.__name__

    def _add_function(self, name: str, function: FunctionType) -> None:
        if hasattr(function, "__wrapped__"):
            raise InputError(f"{name} has a decorator, which rules cannot use; remove it")
        lines, node = _definition(function)
        header = f"def {name}({self._signature(name, function, node.args)}):"
        if isinstance(node, ast.Lambda):
            self.definitions.append((node.lineno, f"{header} return {ast.unparse(node.body)}"))
        else:
            first = node.body[0]
            body = lines[_first_line(first) - 1 : node.end_lineno]
            if body[0].encode()[: first.col_offset].strip():  # It starts on the line of the def.
                text = f"{header} {body[0].encode()[first.col_offset :].decode()}{''.join(body[1:])}"
            else:
                text = header + "\n" * (_first_line(first) - node.lineno) + "".join(body)
            self.definitions.append((node.lineno, text))
        written = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        outside = {used: value for used, value in _outside_names(function) if used in written}
        for used, value in outside.items():
            self.add(used, value)
        parameters = inspect.signature(function).parameters
        refuse_array_arithmetic(
            node, outside | {own: each.default for own, each in parameters.items()}, lines
        )

    def _signature(self, name: str, function: FunctionType, arguments: ast.arguments) -> str:
        """With the defaults' values, since the names that gave them may have changed since."""

        def written(value: Any) -> ast.expr:
            return ast.Name(self._literal(f"a default of {name}", value, 0))

        keywords = function.__kwdefaults__ or {}
        arguments.defaults = list(map(written, function.__defaults__ or ()))
        arguments.kw_defaults = [
            written(keywords[a.arg]) if a.arg in keywords else None for a in arguments.kwonlyargs
        ]
        for argument in ast.walk(arguments):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        return ast.unparse(arguments)

    def _literal(self, name: str, value: Any, depth: int) -> str:
        if hasattr(value, "tolist") and not isinstance(value, type):
            if is_series(value) and list(value.index) != list(range(len(value))):
                raise InputError(
                    f"{name} holds a series, whose labels would be lost; convert it with to_dict(), or with "
                    "tolist() if only its values matter"
                )
            value = value.tolist()
        if value is None or type(value) in (bool, str, range):
            return repr(value)
        if isinstance(value, float) and math.isinf(value):
            return f'float("{value}")'
        if isinstance(value, float) and (quotient := fraction_behind(value)):
            value = quotient
        if isinstance(value, numbers.Rational):
            return f"{value.numerator}" + (f"/{value.denominator}" if value.denominator != 1 else "")
        if isinstance(value, float | Decimal) and not math.isnan(value):
            return str(value)
        if isinstance(value, Deck):
            return f"cournot.deck({self._literal(name, value.cards, depth + 1)})"
        if found := _builtin(value):
            return ".".join(found)
        if depth < limits.NESTING and (
            isinstance(value, dict) or type(value) in (list, tuple, set, frozenset)
        ):
            parts = [self._literal(name, item, depth + 1) for item in value]
            if isinstance(value, Mapping):
                items = (self._literal(name, item, depth + 1) for item in value.values())
                return "{" + ", ".join(map("{}: {}".format, parts, items)) + "}"
            if isinstance(value, set | frozenset):
                return "{" + ", ".join(sorted(parts)) + "}" if parts else "set()"
            return (
                f"[{', '.join(parts)}]"
                if type(value) is list
                else f"({''.join(part + ', ' for part in parts)})"
            )
        raise InputError(
            f"{name} holds a {type(value).__name__}, which rules cannot use; they take numbers, strings, "
            "lists, tuples, sets and mappings, and functions that they call by name"
        )


def _builtin(value: Any) -> tuple[str, str] | None:
    """The module and the name of a function that the interpreter has too."""
    name = getattr(value, "__name__", None) if callable(value) else None
    for module, names in MODULES.items():
        if name in names and getattr(sys.modules.get(module), name, None) is value:
            return module, name
    return None


def _outside_names(function: FunctionType) -> Iterator[tuple[str, Any]]:
    """What the function takes from its module and from the functions around it."""
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield name, cell.cell_contents
        except ValueError:
            continue  # It has no value yet, and the interpreter will say so.
    for code in _codes(function.__code__):
        for instruction in dis.get_instructions(code):
            if instruction.opname == "LOAD_GLOBAL" and instruction.argval in function.__globals__:
                yield instruction.argval, function.__globals__[instruction.argval]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _definition(function: FunctionType) -> tuple[list[str], _Definition]:
    """The lines that hold the function, and its syntax tree."""
    code = function.__code__
    for lines in _candidates(function):
        try:
            tree = ast.parse("".join(lines))
        except SyntaxError:
            continue
        for node in ast.walk(tree):
            if isinstance(node, _Definition) and _is_source_of(node, code):
                return lines, node
    raise InputError(
        f"the source of {code.co_name} cannot be found, or has changed since Python read it; define it again "
        "in a file or a notebook, or pass the rules as a string"
    )


def _candidates(function: FunctionType) -> Iterator[list[str]]:
    """Its file or cell. Before Python 3.13 the prompt keeps no source, but its history may."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    yield linecache.getlines(code.co_filename, function.__globals__)
    with suppress(OSError):  # Later Pythons keep the prompt's source apart, where only inspect looks.
        yield inspect.findsource(function)[0]
    if code.co_filename in ("<stdin>", "<console>") and (readline := sys.modules.get("readline")):
        count = readline.get_current_history_length()
        typed = "\n".join(readline.get_history_item(at + 1) or "" for at in range(count)).split("\n")
        for start in reversed(range(len(typed))):
            if ("lambda" if code.co_name == "<lambda>" else f"def {code.co_name}") in typed[start]:
                after = range(start + 1, len(typed))
                end = next((at for at in after if typed[at][:1] not in " \t)]}#"), len(typed))
                yield [line + "\n" for line in typed[start:end]]


def _first_line(node: ast.stmt | ast.Lambda) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _is_source_of(node: _Definition, code: CodeType) -> bool:
    """Whether it starts on the code's line and compiles to the same names and constants. Nothing is run."""
    if code.co_firstlineno != _first_line(node):
        return False
    if isinstance(node, ast.Lambda) and not _covers(node.body, code):  # A line may hold several.
        return False
    if any(isinstance(each, ast.Assert) for each in ast.walk(node)):  # Test runners rewrite these.
        return getattr(node, "name", None) == code.co_name
    statement = ast.copy_location(ast.Expr(node), node) if isinstance(node, ast.Lambda) else node
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        module = compile(ast.Module([statement], []), code.co_filename, "exec", flags, dont_inherit=True)
    except SyntaxError:  # It declares a variable of the function around it nonlocal.
        return False
    return any(_outline(each) == _outline(code) for each in _codes(module))


def _covers(body: ast.expr, code: CodeType) -> bool:
    """Whether the code has instructions from within this expression, or records no columns."""
    starts = [(line, start) for line, _, start, end in code.co_positions() if line and start and start != end]
    first, last = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return not starts or any(first <= start < last for start in starts)


def _outline(code: CodeType) -> tuple[Any, ...]:
    """What compiling a definition gives wherever it stands, whichever of its names are free there."""
    codes = list(_codes(code))
    names = {name for c in codes for name in (*c.co_names, *c.co_varnames, *c.co_freevars, *c.co_cellvars)}
    steps = [step for each in codes for step in dis.get_instructions(each)]
    operations = [step.argrepr for step in steps if step.opname in ("BINARY_OP", "COMPARE_OP")]
    constants = [value for each in codes for value in each.co_consts if not isinstance(value, CodeType)]
    return code.co_name, names, operations, constants

"""Writing one function's instructions: jumps, and the loading and storing of names."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Any

from cournot.games.rules.language.code import JUMPS, Chooser, Code
from cournot.games.rules.language.scopes import Scope, Scopes
from cournot.games.rules.language.source import Source
from cournot.games.rules.language.vocabulary import BUILTINS, INSTEAD
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, quote, unknown


@dataclass
class Unit:
    """What all the functions of one text share."""

    source: Source
    scopes: Scopes
    is_library: bool
    modules: dict[str, str] = field(default_factory=dict)
    """By the name that an import gave it."""
    imported: dict[str, str] = field(default_factory=dict)
    """The built-ins that were imported and never assigned, by the names that they were given."""


class Label:
    at = -1


class Assembler:
    def __init__(self, unit: Unit, scope: Scope, code: Code) -> None:
        self.unit, self.scope, self.code = unit, scope, code
        self.slots = {name: slot for slot, name in enumerate(code.variables)}

    def error(self, node: ast.AST, cause: str) -> InputError:
        return self.unit.source.error(node, cause)

    def emit(self, node: ast.AST, name: str, argument: Any = None) -> None:
        self.code.instructions.append((name, argument))
        self.code.positions.append(self.unit.source.position(node))

    def operate(self, node: ast.AST, operation: str, operands: int) -> None:
        self.emit(node, "operate", (operation, operands))

    def place(self, label: Label) -> Label:
        label.at = len(self.code.instructions)
        return label

    def repeat(self, node: ast.AST, start: Label) -> None:
        """End a loop. All that it mentions can come again from anywhere within it."""
        end = len(self.code.instructions)
        self.emit(node, "jump", start)
        self.code.mentions = [(end if at >= start.at else at, what) for at, what in self.code.mentions]

    def mention(self, what: Chooser | Code | str) -> None:
        self.code.mentions.append((len(self.code.instructions), what))

    def finish(self) -> Code:
        control.checkpoint()
        code = self.code
        code.instructions = [(name, to.at if name in JUMPS else to) for name, to in code.instructions]
        return code

    def builtin(self, node: ast.expr) -> str | None:
        """The built-in that an expression is sure to stand for."""
        match node:
            case ast.Name(name) if name not in self.slots:
                if self.unit.is_library:
                    return name
                if name in self.unit.scopes.top.bound:
                    return self.unit.imported.get(name)
                if name in BUILTINS:
                    return name
        return None

    def load(self, node: ast.Name) -> None:
        name = node.id
        if name in self.slots:
            self.emit(node, "load_cell" if self.scope.in_cell(name) else "load", self.slots[name])
        elif builtin := self.builtin(node):
            self.load_builtin(node, builtin)
        elif name in self.unit.modules:
            raise self.error(node, f"{name} is not a value; use one of its functions, as in math.sqrt(x)")
        elif name in self.unit.scopes.top.bound:
            self.mention(name)
            if name == "choose":  # Until it is assigned, it is the built-in.
                self.mention(Chooser(None))
            self.emit(node, "load_global", name)
        else:
            raise self.error(node, self._unknown(name))

    def load_builtin(self, node: ast.AST, name: str) -> None:
        if name == "choose":
            self.mention(Chooser(None))
        self.emit(node, "builtin", name)

    def store(self, node: ast.AST, name: str) -> None:
        if name in self.slots:
            self.emit(node, "store_cell" if self.scope.in_cell(name) else "store", self.slots[name])
        else:
            self.emit(node, "store_global", name)

    def _unknown(self, name: str) -> str:
        if name in INSTEAD:
            return f"unknown name {quote(name)}; {INSTEAD[name]}"
        visible: list[str] = []
        scope: Scope | None = self.scope
        while scope:
            visible += scope.bound
            scope = scope.parent
        message = unknown("name", name, [*visible, *sorted(BUILTINS)])
        if message.endswith("?"):
            return message
        return f"unknown name {quote(name)}; assign it first, or put it in quotes if it is text"

"""Instructions for expressions, in Python's order of evaluation. Each leaves one value on the stack."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Sequence

from cournot.games.rules import limits
from cournot.games.rules.language.assembler import Assembler, Label
from cournot.games.rules.language.code import Chooser
from cournot.games.rules.language.scopes import Comprehension
from cournot.games.rules.language.vocabulary import (
    METHODS,
    METHODS_INSTEAD,
    MODULES,
    UNSUPPORTED,
    WEIGHTED_DRAW,
)
from cournot.solver.runtime.errors import InputError, quote, unknown

SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "in",
    ast.Is: "is",
    ast.IsNot: "is",
    ast.Not: "not",
    ast.USub: "negative",
    ast.UAdd: "positive",
    ast.Invert: "invert",
}


def _is_formula(node: ast.expr) -> bool:
    """Whether it is plain arithmetic, which has no jumps and no effects."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div(), right) | ast.Subscript(
            left, right
        ):
            return _is_formula(left) and _is_formula(right)
        case ast.UnaryOp(ast.USub(), operand):
            return _is_formula(operand)
    return isinstance(node, ast.Name | ast.Constant)


class Expressions(Assembler, ABC):
    @abstractmethod
    def function(self, node: ast.FunctionDef | ast.Lambda) -> None: ...

    @abstractmethod
    def comprehension(self, node: Comprehension) -> None: ...

    def unsupported(self, node: ast.AST) -> InputError:
        return self.error(node, UNSUPPORTED.get(type(node), "this syntax is not part of the language"))

    def sign(self, node: ast.AST, operator: ast.AST) -> str:
        if type(operator) not in SIGNS:
            raise self.error(node, "there are no matrices; write sum(x * y for x, y in zip(a, b))")
        return SIGNS[type(operator)]

    def push(self, *nodes: ast.expr) -> None:
        for node in nodes:
            self._expression(node)

    def _expression(self, node: ast.expr) -> None:
        match node:
            case ast.Constant():
                self.emit(node, "constant", self._constant(node))
            case ast.Name():
                self.load(node)
            case ast.BinOp(left, operator, right):
                self.push(left, right)
                self.operate(node, self.sign(node, operator), 2)
            case ast.UnaryOp(operator, operand):
                self.push(operand)
                self.operate(node, self.sign(node, operator), 1)
            case ast.BoolOp(operator, values):
                end = Label()
                for value in values[:-1]:
                    self.push(value)
                    self.emit(value, "keep_if" if isinstance(operator, ast.Or) else "keep_unless", end)
                self.push(values[-1])
                self.place(end)
            case ast.Compare():
                self._compare(node)
            case ast.IfExp(test, body, otherwise):
                other, end = Label(), Label()
                if _is_formula(body) and _is_formula(otherwise) and not isinstance(test, ast.BoolOp):
                    self.push(test)
                    self.emit(node, "select", end)
                    self.emit(test, "jump_unless", other)
                else:
                    self.branch(test, False, other)
                self.push(body)
                self.emit(node, "jump", end)
                self.place(other)
                self.push(otherwise)
                self.place(end)
            case ast.NamedExpr(ast.Name(name), value):
                self.push(value)
                self.emit(node, "duplicate", 1)
                self.store(node, name)
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                self._sequence(node, items, type(node).__name__.lower())
            case ast.Dict(keys, values):
                self.operate(node, "new dict", 0)
                for key, value in zip(keys, values, strict=True):
                    self.push(*filter(None, (key, value)))
                    self.operate(key or value, "with entry" if key else "with entries", 3 if key else 2)
            case ast.Subscript(container, index):
                self.push(container)
                count = self.index(index)
                self.operate(node, "item" if count == 1 else "slice", count + 1)
            case ast.Attribute():
                self._attribute(node)
            case ast.Call():
                self.call(node)
            case ast.JoinedStr(parts):
                self.push(*parts)
                self.operate(node, "join", len(parts))
            case ast.FormattedValue(value, conversion, specification):
                self.push(value, specification or ast.Constant(""), ast.Constant(conversion))
                self.operate(node, "format", 3)
            case ast.Lambda():
                self.function(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self.comprehension(node)
            case _:
                raise self.unsupported(node)

    def _constant(self, node: ast.Constant) -> object:
        value = node.value
        if isinstance(value, str) and len(value) > limits.CHARACTERS:
            raise self.error(node, f"a string may hold at most {limits.CHARACTERS:,} characters")
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, int | float):
            return self.unit.source.number(node)
        raise self.error(node, "a constant must be a real number, a string, True, False or None")

    def branch(self, test: ast.expr, when: bool, target: Label) -> None:
        """Jump if the test comes out as `when`, and leave nothing on the stack."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                self.branch(operand, not when, target)
            case ast.BoolOp(operator, values):
                deciding, after = isinstance(operator, ast.Or), Label()
                for value in values[:-1]:
                    self.branch(value, deciding, target if deciding == when else after)
                self.branch(values[-1], when, target)
                self.place(after)
            case _:
                self.push(test)
                self.emit(test, "jump_if" if when else "jump_unless", target)

    def _compare(self, node: ast.Compare) -> None:
        failed, end = Label(), Label()
        self.push(node.left)
        for operator, right in zip(node.ops, node.comparators, strict=True):
            chained = right is not node.comparators[-1]
            self.push(right)
            if chained:
                self.emit(node, "duplicate", 1)
                self.emit(node, "bury", 2)
            self.operate(node, self.sign(node, operator), 2)
            if isinstance(operator, ast.NotIn | ast.IsNot):
                self.operate(node, "not", 1)
            if chained:
                self.emit(node, "keep_unless", failed)
        if len(node.ops) > 1:
            self.emit(node, "jump", end)
            self.place(failed)
            self.emit(node, "bury", 1)
            self.emit(node, "pop")
            self.place(end)

    def index(self, node: ast.expr) -> int:
        """Push an index, or the three bounds of a slice, and say how many values that is."""
        if not isinstance(node, ast.Slice):
            self.push(node)
            return 1
        self.push(*(bound or ast.Constant(None) for bound in (node.lower, node.upper, node.step)))
        return 3

    def _sequence(self, node: ast.AST, items: Sequence[ast.expr], kind: str) -> None:
        if not any(isinstance(item, ast.Starred) for item in items):
            self.push(*items)
            self.operate(node, f"new {kind}", len(items))
            return
        self.operate(node, "new list", 0)
        for item in items:
            self.push(item.value if isinstance(item, ast.Starred) else item)
            if isinstance(item, ast.Starred):
                self.operate(item, "as list", 1)
            self.operate(item, "+=" if isinstance(item, ast.Starred) else "with item", 2)
        self.operate(node, f"as {kind}", 1)

    def _attribute(self, node: ast.Attribute) -> None:
        if builtin := self.builtin(node):
            self.load_builtin(node, builtin)
            return
        self.push(node.value)
        if node.attr not in METHODS:
            near = unknown("method", node.attr, sorted(METHODS))
            mend = METHODS_INSTEAD.get(node.attr, "values have only the usual methods, and no attributes")
            use_near = near.endswith("?") and node.attr not in METHODS_INSTEAD and node.attr[0] != "_"
            raise self.error(node, near if use_near else f"{quote(node.attr)} cannot be used; {mend}")
        self.emit(node, "constant", node.attr)
        self.operate(node, "method", 2)

    def builtin(self, node: ast.expr) -> str | None:
        match node:
            case ast.Attribute(ast.Name(name), attribute) if name not in self.slots:
                module = self.unit.modules.get(name, None if name in self.unit.scopes.top.bound else name)
                if module == "cournot" and attribute not in MODULES[module] and not self.scope.parent:
                    raise self.error(
                        node, 'this is for Python to run; put it under if __name__ == "__main__":'
                    )
                if module in MODULES and attribute not in MODULES[module]:
                    raise self.error(node, unknown(f"name in {module}:", attribute, sorted(MODULES[module])))
                return attribute if module in MODULES else None
        return super().builtin(node)

    def call(self, node: ast.Call, pack: bool = False) -> None:
        """With `pack`, leave the function, a tuple of arguments and a mapping of keywords, uncalled."""
        names = tuple(keyword.arg for keyword in node.keywords)
        if repeated := next((name for name in names if name and names.count(name) > 1), None):
            raise self.error(node, f"the argument {repeated} is given twice")
        match self.builtin(node.func), node.args:
            case "choose", [ast.Constant(str(player)), *_]:
                self.mention(Chooser(player))
                self.emit(node, "builtin", "choose")
            case "chance", [_, *rest] if (rest or names) and not isinstance(node.args[-1], ast.Starred):
                raise self.error(node, f"chance takes one list or mapping; {WEIGHTED_DRAW}")
            case "chance" | "deck", [ast.Dict(keys, values)] if all(keys) and not (pack or names):
                self.push(node.func)
                self.operate(node, "new dict", 0)
                for key, value in zip(filter(None, keys), values, strict=True):
                    self.push(key, value)
                    self.operate(key, "with outcome", 3)
                self.emit(node, "call", (1, ()))
                return
            case str(name), arguments if name.startswith("_move_"):
                self.push(*arguments)
                if name == "_move_choose":
                    self.mention(Chooser(None))
                self.emit(node, "move", (name.removeprefix("_move_"), len(arguments)))
                return
            case _:
                self.push(node.func)
        if not pack and None not in names and not any(isinstance(a, ast.Starred) for a in node.args):
            self.push(*node.args, *(keyword.value for keyword in node.keywords))
            self.emit(node, "call", (len(node.args), names))
            return
        self._sequence(node, node.args, "tuple")
        self.operate(node, "new dict", 0)
        for keyword in node.keywords:
            value = keyword.value
            self.push(ast.Dict([ast.Constant(keyword.arg)], [value]) if keyword.arg else value)
            self.operate(value, "with keywords", 2)
        if not pack:
            self.emit(node, "call_packed")

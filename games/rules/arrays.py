"""Arithmetic on whole numpy arrays, which would mean something else on the lists that they become."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from cournot.games.rules import limits
from cournot.games.rules.errors import Position, error_at

_Depths = frozenset[int]
"""The numbers of subscripts that lead from a value to an array. An array itself has 0 among them."""
_NONE: _Depths = frozenset()


def refuse_array_arithmetic(function: ast.AST, values: Mapping[str, Any], lines: list[str]) -> None:
    """`values` are what the function's names hold when it starts. `lines` are those of its file."""
    with suppress(RecursionError):  # The limit on nesting refuses such a function when its text is read.
        _Arrays({name: _depths(value, 0) for name, value in values.items()}, lines).generic_visit(function)


def _depths(value: Any, nesting: int) -> _Depths:
    if hasattr(value, "tolist") and isinstance(axes := getattr(value, "ndim", None), int):
        return frozenset(range(axes))
    if nesting > limits.NESTING or not isinstance(value, dict | list | tuple):
        return _NONE
    items = value.values() if isinstance(value, dict) else value
    return frozenset(depth + 1 for item in items for depth in _depths(item, nesting + 1))


def _of_items(depths: _Depths) -> _Depths:
    return frozenset(depth - 1 for depth in depths if depth)


class _Arrays(ast.NodeVisitor):
    """Follows arrays through subscripts, assignments and loops, in the order of the text."""

    def __init__(self, names: dict[str, _Depths], lines: list[str]) -> None:
        self._names, self._lines = names, lines

    def visit(self, node: ast.AST) -> None:
        match node:
            case ast.Assign([target], value) | ast.NamedExpr(target, value):
                self.visit(value)
                self._bind(target, self._of(value))
            case ast.For(target, items) | ast.comprehension(target, items):
                self.visit(items)
                self._bind(target, _of_items(self._of(items)))
                for part in [*node.body, *node.orelse] if isinstance(node, ast.For) else node.ifs:
                    self.visit(part)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
                self._within([*node.generators, *results], [])
            case ast.FunctionDef() | ast.Lambda():
                own = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
                self._within(list(ast.iter_child_nodes(node)), own)
            case ast.Name(name, ast.Store()):
                self._names.pop(name, None)
            case _:
                self._check(node)
                self.generic_visit(node)

    def _within(self, parts: list[ast.AST], hidden: list[str]) -> None:
        inner = _Arrays(self._names | dict.fromkeys(hidden, _NONE), self._lines)
        for part in parts:
            inner.visit(part)

    def _bind(self, target: ast.expr, depths: _Depths) -> None:
        self.visit(target)
        if isinstance(target, ast.Name):
            self._names[target.id] = depths

    def _of(self, node: ast.expr) -> _Depths:
        match node:
            case ast.Name(name):
                return self._names.get(name, _NONE)
            case ast.Subscript(whole, ast.Slice()):
                return self._of(whole)
            case ast.Subscript(whole, index):
                depths = _of_items(self._of(whole))
                return _NONE if isinstance(index, ast.Tuple) and 0 in self._of(whole) else depths
        return _NONE

    def _check(self, node: ast.AST) -> None:
        match node:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                operands = [left, right]
            case ast.Compare(left, [sign], [right]) if not isinstance(
                sign, ast.In | ast.NotIn | ast.Is | ast.IsNot
            ):
                operands = [left, right]
            case _:
                return
        for operand in operands:
            if 0 in self._of(operand):
                text = self._lines[operand.lineno - 1].rstrip("\n")
                column = len(text.encode()[: operand.col_offset].decode(errors="ignore")) + 1
                raise error_at(
                    Position(operand.lineno, column, text),
                    f"{ast.unparse(operand)} is an array, but in rules it is a list, on which operators do "
                    "not work item by item; write a comprehension such as [2 * x for x in items], or compute "
                    "it outside the function",
                )

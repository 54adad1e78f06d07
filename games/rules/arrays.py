"""Arithmetic on whole numpy arrays, which would mean something else on the lists that they become."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from cournot.games.rules.errors import Position, error_at

_Values = list[Any]
"""The data that an expression may stand for. It is empty if that is not known."""


def refuse_array_arithmetic(function: ast.AST, values: Mapping[str, Any], lines: list[str]) -> None:
    """`values` are what the function's names hold when it starts. `lines` are those of its file."""
    with suppress(RecursionError):  # The limit on nesting refuses such a function when its text is read.
        _Arrays({name: [value] for name, value in values.items()}, lines).generic_visit(function)


def _is_array(value: Any) -> bool:
    return hasattr(value, "tolist") and isinstance(axes := getattr(value, "ndim", None), int) and axes > 0


def _items(whole: Any, index: ast.expr | None) -> _Values:
    """What a subscript may give, or with no index a loop. An array's first item stands for the rest."""
    if _is_array(whole):
        return [whole] if isinstance(index, ast.Slice) else list(islice(whole, 1))
    if isinstance(index, ast.Slice) or not isinstance(whole, dict | list | tuple):
        return []
    if isinstance(index, ast.Constant):
        with suppress(LookupError, TypeError):
            key: Any = index.value
            return [(dict(whole) if isinstance(whole, dict) else whole)[key]]
    return list(whole.values() if index and isinstance(whole, dict) else whole)


class _Arrays(ast.NodeVisitor):
    """Follows arrays through subscripts, assignments and loops, in the order of the text."""

    def __init__(self, names: dict[str, _Values], lines: list[str]) -> None:
        self._names, self._lines = names, lines

    def visit(self, node: ast.AST) -> None:
        match node:
            case ast.Assign([target], value) | ast.NamedExpr(target, value):
                self.visit(value)
                self._bind(target, self._of(value))
            case ast.For(target, items) | ast.comprehension(target, items):
                self.visit(items)
                self._bind(target, self._inside(items))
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
        inner = _Arrays(self._names | {name: [] for name in hidden}, self._lines)
        for part in parts:
            inner.visit(part)

    def _bind(self, target: ast.expr, values: _Values) -> None:
        self.visit(target)
        if isinstance(target, ast.Name):
            self._names[target.id] = values

    def _of(self, node: ast.expr) -> _Values:
        match node:
            case ast.Name(name):
                return self._names.get(name, [])
            case ast.Subscript(whole, index):
                return self._inside(whole, index)
        return []

    def _inside(self, node: ast.expr, index: ast.expr | None = None) -> _Values:
        wholes = [own for own in self._of(node) if not (isinstance(index, ast.Tuple) and _is_array(own))]
        return [item for whole in wholes for item in _items(whole, index)]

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
            if (values := self._of(operand)) and all(map(_is_array, values)):
                text = self._lines[operand.lineno - 1].rstrip("\n")
                column = len(text.encode()[: operand.col_offset].decode(errors="ignore")) + 1
                raise error_at(
                    Position(operand.lineno, column, text),
                    f"{ast.unparse(operand)} is an array, but in rules it is a list, on which operators do "
                    "not work item by item; write a comprehension such as [2 * x for x in items], or compute "
                    "it outside the function",
                )

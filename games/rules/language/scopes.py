"""Which variable each name stands for, by Python's rules.

A function, a lambda and a comprehension each have a scope. A variable that an inner scope uses is shared
through a cell only if it could change while that scope lives. Otherwise the inner scope gets its value,
so that the variable dies at its last use and keeps no states apart after that.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from cournot.games.rules.language.source import Source
from cournot.games.rules.language.vocabulary import EXHAUSTING

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Scope:
    def __init__(self, parent: Scope | None, is_comprehension: bool = False) -> None:
        self.parent = parent
        self.is_comprehension = is_comprehension
        self.is_generator = False
        self.consumer: str | None = None
        """For a generator expression: the name of the function that it is passed to."""
        self.bound: dict[str, None] = {}
        self.used: dict[str, None] = {}
        self.globals: set[str] = set()
        self.nonlocals: dict[str, ast.AST] = {}
        self.free: dict[str, Scope] = {}
        """The variables that it takes from the scopes around it, and the scope that owns each."""
        self.cells: set[str] = set()

    def owner(self, name: str) -> Scope | None:
        """The function whose variable this is. None for a name of the top level, or a built-in."""
        scope = self
        while scope.parent and name not in scope.globals:
            if name in scope.bound and name not in scope.nonlocals:
                return scope
            scope = scope.parent
        return None

    def in_cell(self, name: str) -> bool:
        return name in self.free.get(name, self).cells


class Scopes:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.top = Scope(None)
        self.of: dict[ast.AST, Scope] = {}
        self._visit_all(source.statements, self.top)
        for scope in self.of.values():
            self.top.bound |= dict.fromkeys(scope.globals.intersection(scope.bound))
        for scope in self.of.values():
            self._capture(scope)

    def _visit_all(self, nodes: Iterable[ast.AST | None], scope: Scope) -> None:
        for node in nodes:
            if node is not None:
                self._visit(node, scope)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        match node:
            case ast.Name(name, context):
                (scope.used if isinstance(context, ast.Load) else scope.bound)[name] = None
            case ast.FunctionDef() | ast.Lambda():
                self._visit_function(node, scope)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self._visit_comprehension(node, scope)
            case ast.Import(aliases):  # A module is no value, so no function needs a variable for it.
                self.top.bound |= {alias.asname or alias.name: None for alias in aliases}
            case ast.ImportFrom(_, aliases):
                scope.bound |= {alias.asname or alias.name: None for alias in aliases}
            case ast.Global(names):
                scope.globals.update(names)
            case ast.Nonlocal(names):
                scope.nonlocals |= dict.fromkeys(names, node)
            case ast.AnnAssign(target, _, value):
                self._visit_all([target, value], scope)
            case ast.NamedExpr(ast.Name(name), value):
                self._visit(value, scope)
                self._bind_outside_comprehensions(name, node, scope)
            case _:
                scope.is_generator |= isinstance(node, ast.Yield | ast.YieldFrom)
                self._visit_all(ast.iter_child_nodes(node), scope)
        match node:
            case ast.Call(ast.Name(name), [ast.GeneratorExp() as generator]):
                self.of[generator].consumer = name

    def _visit_function(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> None:
        self._visit_all([*node.args.defaults, *node.args.kw_defaults], scope)
        inner = self.of[node] = Scope(scope)
        for argument in arguments_of(node.args):
            if argument.arg in inner.bound:
                raise self._source.error(argument, f"the argument {argument.arg} is named twice")
            inner.bound[argument.arg] = None
        if isinstance(node, ast.FunctionDef):
            scope.bound[node.name] = None
            self._visit_all(node.body, inner)
        else:
            self._visit(node.body, inner)

    def _visit_comprehension(self, node: Comprehension, scope: Scope) -> None:
        first, *rest = node.generators
        self._visit(first.iter, scope)
        inner = self.of[node] = Scope(scope, is_comprehension=True)
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        self._visit_all([first.target, *first.ifs, *rest, *results], inner)
        inner.is_generator = isinstance(node, ast.GeneratorExp)

    def _bind_outside_comprehensions(self, name: str, node: ast.AST, scope: Scope) -> None:
        outer = scope
        while outer.is_comprehension and outer.parent:
            if name in outer.bound:
                raise self._source.error(node, f":= cannot assign {name}, the comprehension's own variable")
            outer = outer.parent
        outer.bound[name] = None
        if outer is not scope and outer.parent and name not in outer.globals:
            scope.nonlocals[name] = node

    def _capture(self, scope: Scope) -> None:
        for name in (*scope.used, *scope.nonlocals):
            owner = scope.owner(name)
            if owner is None and name in scope.nonlocals:
                raise self._source.error(scope.nonlocals[name], f"no function around this one sets {name}")
            inner = scope
            while owner and inner is not owner and inner.parent:
                inner.free[name] = owner
                if name in scope.nonlocals or not self._ends_at_once(inner):
                    owner.cells.add(name)
                inner = inner.parent

    def _ends_at_once(self, scope: Scope) -> bool:
        if not scope.is_comprehension or not scope.is_generator:
            return scope.is_comprehension
        name = scope.consumer
        assert scope.parent
        return name in EXHAUSTING and not scope.parent.owner(name) and name not in self.top.bound


def arguments_of(arguments: ast.arguments) -> Iterator[ast.arg]:
    """In the order of their slots."""
    named = (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
    return filter(None, (*named, arguments.vararg, arguments.kwarg))

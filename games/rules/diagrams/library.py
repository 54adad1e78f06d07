"""The language's operations and built-ins, for operands that hold diagrams.

The ordinary library knows nothing of diagrams, so it never gets one to look at. There are three ways:

- An operation on atoms is applied to the leaves.
- An operation that only moves a value, as into a list, runs as it is. A sum or an extreme of a list is handed
  to the prelude's loop, which takes the items one at a time.
- Anything else raises `Unsettled`. The machine parts the state by that diagram's values, and tries again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from itertools import chain, repeat
from operator import add
from typing import Any

from cournot.games.rules.diagrams.diagram import Diagram
from cournot.games.rules.library import containers
from cournot.games.rules.library.operators import OPERATIONS
from cournot.games.rules.running.calls import call_builtin
from cournot.games.rules.values.heap import CONTAINERS, Survey
from cournot.games.rules.values.objects import Builtin, Delegation, Iterator, Method, View

Within = Callable[..., Any]
"""Applies a function to the leaves of some values, on the paths of the state that is running."""

MOVED, OPENED, READ = range(3)
"""What is done to an operand. One that is opened may hold diagrams, and only one that is moved may be one."""

_OPERANDS: dict[str, Iterable[int]] = {
    **dict.fromkeys(("new list", "new tuple", "unset"), repeat(MOVED)),
    **dict.fromkeys(("drained", "as list", "as tuple", "iterate", "method", "item", "slice"), (OPENED,)),
    **dict.fromkeys(("with entry", "with outcome"), (OPENED, READ, MOVED)),
    "set item": (MOVED, OPENED),
}
_ON_SEQUENCES = {"with item": (OPENED, MOVED), "+": (OPENED, OPENED), "+=": (OPENED, OPENED)}
_OPENING = {"len", "list", "tuple", "iter", "reversed", "_is_iterator", "_as_options", "_weights"}
_FOLDING = {"sum", "fsum", "prod", "min", "max"}
_METHODS = {
    **dict.fromkeys(("copy", "keys", "values", "items", "reverse", "pop"), ()),
    "append": (MOVED,),
    "extend": (OPENED,),
    "get": (READ, MOVED),
}


class Unsettled(Exception):
    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram


def settle(operands: Iterable[Any], uses: Iterable[int] = ()) -> None:
    """Raise `Unsettled` unless each operand is fit for its use. Those past the last use are read."""
    for operand, use in zip(operands, chain(uses, repeat(READ)), strict=False):
        if use != MOVED:
            for diagram in _diagrams_in(operand if use == READ or type(operand) is Diagram else None):
                raise Unsettled(diagram)


def operate(within: Within, name: str, operands: Sequence[Any]) -> Any:
    operation = OPERATIONS[name]
    if name == "in" and (isinstance(operands[1], Iterator) or _holds_diagrams(operands[1])):
        return Delegation("_contains", operands)
    if name in ("item", "in") and not _holds_diagrams(*operands):
        return _on_leaves(within, operation, operands)
    if name in _ON_SEQUENCES and type(operands[0]) in (list, tuple):
        settle(operands, _ON_SEQUENCES[name])
    elif name not in _OPERANDS and _are_atoms(operands):
        return _on_leaves(within, operation, operands)
    else:
        settle(operands, _OPERANDS.get(name, ()))
    return operation(*operands)


def call(within: Within, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    """Of a built-in or a method."""
    settle([callee], [OPENED])
    if type(callee) is Method:
        return _call_method(within, callee, arguments, keywords)
    name = callee.name if type(callee) is Builtin else ""
    first = arguments[0] if arguments else None
    if name and _are_atoms([*arguments, *keywords.values()]):
        settle(keywords.values())
        return _on_leaves(within, lambda *atoms: call_builtin(callee, atoms, keywords), arguments)
    if name in _FOLDING and (name not in ("min", "max") or len(arguments) == 1):
        settle([first], [OPENED])
        arguments = [containers.iterate(first), *arguments[1:]]
    elif name == "sorted" and len(arguments) == 1 and keywords.keys() <= {"reverse"} and _is_flat(first):
        settle(keywords.values())
        return _sorted(within, containers.items_of(first))[:: -1 if keywords.get("reverse") else 1]
    elif not (name and callee.drains and isinstance(first, Iterator)):
        settle([*arguments, *keywords.values()], [OPENED] * (name in _OPENING))
    return call_builtin(callee, arguments, keywords)


def _call_method(
    within: Within, method: Method, arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> Any:
    items = method.receiver
    counts = method.name == "count" and type(items) in (list, tuple) and len(arguments) == 1 and not keywords
    if counts and _are_atoms([*items, *arguments]):
        matches = (within(OPERATIONS["=="], item, *arguments) for item in items)
        return reduce(partial(within, add), matches, 0)
    settle([items], [OPENED] * (method.name in _METHODS))
    settle([*arguments, *keywords.values()], _METHODS.get(method.name, ()))
    return call_builtin(method, arguments, keywords)


def _on_leaves(within: Within, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
    """The function changes none of its operands, and those that are not diagrams hold none."""
    diagrams = [operand for operand in operands if type(operand) is Diagram]
    if not diagrams:
        return function(*operands)

    def on_atoms(*atoms: Any) -> Any:
        leaves = iter(atoms)
        result = function(*[next(leaves) if type(operand) is Diagram else operand for operand in operands])
        if type(result) in CONTAINERS or type(result) is Delegation:
            raise Unsettled(diagrams[0])
        return result

    return within(on_atoms, *diagrams)


def _sorted(within: Within, items: Iterable[Any]) -> list[Any]:
    """By insertion, so that each place in the order has a small diagram of its own."""
    ordered: list[Any] = []
    for item in items:
        for place, held in enumerate(ordered):
            ordered[place], item = within(min, held, item), within(max, held, item)
        ordered.append(item)
    return ordered


def _diagrams_in(value: Any) -> list[Diagram]:
    leaves = Survey(value).leaves if type(value) in CONTAINERS else [value]
    return [leaf for leaf in leaves if type(leaf) is Diagram]


def _holds_diagrams(*values: Any) -> bool:
    return any(type(value) in CONTAINERS and _diagrams_in(value) for value in values)


def _are_atoms(values: Iterable[Any]) -> bool:
    return CONTAINERS.isdisjoint(map(type, values))


def _is_flat(items: Any) -> bool:
    return type(items) in (list, tuple, View) and _are_atoms(containers.items_of(items))

"""The operators, and the other operations that the compiler's `operate` instruction names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from cournot.games.rules import limits
from cournot.games.rules.errors import RuleError
from cournot.games.rules.library import containers
from cournot.games.rules.values import vectorised
from cournot.games.rules.values.arithmetic import ARITHMETIC, COMPARISONS, calculate, is_number, tidy
from cournot.games.rules.values.columns import Column, Numbers
from cournot.games.rules.values.heap import CONTAINERS, will_change
from cournot.games.rules.values.lifting import lift, settled
from cournot.games.rules.values.objects import (
    UNSET,
    Delegation,
    Function,
    Iterator,
    Method,
    RoundCounter,
    View,
)
from cournot.games.rules.values.stand_ins import identity_matters
from cournot.games.rules.values.text import brief, formatted, noun

_ON_SETS = ("&", "|", "^", "-")


def arithmetic(sign: str, a: Any, b: Any) -> Any:
    if isinstance(a, Column) or isinstance(b, Column):
        return vectorised.calculate(sign, a, b) or lift(partial(arithmetic, sign), a, b)
    if is_number(a) and is_number(b):
        if sign == "^" and not (isinstance(a, int) and isinstance(b, int)):
            raise RuleError("^ is exclusive or, which needs whole numbers; for a power, write **")
        return calculate(sign, a, b)
    return _on_collections(sign, a, b)


def _on_collections(sign: str, a: Any, b: Any) -> Any:
    if sign == "*" and isinstance(a, int):
        a, b = b, a
    kind = type(a)
    require = limits.require_characters if kind is str else limits.require_items
    if kind in (list, tuple, str) and sign == "+" and type(b) is kind:
        require(len(a) + len(b))
        return a + b
    if kind in (list, tuple, str) and sign == "*" and isinstance(b, int):
        require(len(a) * max(b, 0))
        return a * b
    if kind is type(b) and ((kind is set and sign in _ON_SETS) or (kind is dict and sign == "|")):
        require(len(a) + len(b))
        return ARITHMETIC[sign](a, b)
    mend = ""
    if str in (kind, type(b)) and sign in "+%":
        mend = '; to put a value in text, use an f-string, as in f"Bidder {i}"'
    elif View in (kind, type(b)):
        mend = "; make it a set or a list first"
    raise RuleError(f"{sign} cannot combine {noun(a)} and {noun(b)}{mend}")


def in_place(sign: str, a: Any, b: Any) -> Any:
    """As `+=` and its like, which change a list, a set or a mapping for all who hold it."""
    kind = type(a)
    if kind is not list and kind is not set and kind is not dict:
        return arithmetic(sign, a, b)
    will_change(a)
    if kind is list and sign == "+":
        if isinstance(b, Iterator):
            return Delegation("_extend", (a, b))
        a += containers.items_of(b)
        if len(a) > limits.ITEMS:
            limits.require_items(len(a))
        return a
    result = arithmetic(sign, a, settled(b) if isinstance(b, Column) else b)
    a.clear()
    (a.extend if kind is list else a.update)(result)
    return a


def compare(sign: str, a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return COMPARISONS[sign](a, b)
    return vectorised.calculate(sign, a, b) or lift(partial(_compare, sign), a, b)


def _compare(sign: str, a: Any, b: Any) -> Any:
    if View in (type(a), type(b)):
        raise RuleError("to compare a mapping's keys, values or items, make them a set or a list first")
    try:
        return COMPARISONS[sign](a, b)
    except TypeError:
        raise RuleError(f"{sign} cannot compare {brief(a)} with {brief(b)}") from None


def _is(a: Any, b: Any) -> Any:
    """Python leaves open whether equal numbers, strings and tuples are one object. Here they are."""
    if type(a) in CONTAINERS or type(b) in CONTAINERS:
        if type(a) is type(b):
            identity_matters(a)
        return a is b or (type(a) is type(b) and type(a) in (tuple, Function) and compare("==", a, b))
    return lift(lambda x, y: type(x) is type(y) and x == y, a, b)


def negation(value: Any) -> Any:
    true = containers.truth(value)
    return Numbers(~true.numerators) if type(true) is Numbers else not true


def _signed(sign: str, value: Any) -> Any:
    if noun(value) != "a number" and not isinstance(value, Column):
        raise RuleError(f"{sign} needs a number, not {noun(value)}")
    return arithmetic(sign, 0, value)


def _joined(*parts: str) -> str:
    limits.require_characters(sum(map(len, parts)))
    return "".join(parts)


def _with_keywords(keywords: dict[str, Any], more: Any) -> Any:
    for name in more if type(more) is dict else ():
        if type(name) is not str or name in keywords:
            raise RuleError(f"the keyword {brief(name)} is given twice, or is not a string")
    return containers.with_entries(keywords, more)


def _count_round(counter: RoundCounter) -> RoundCounter:
    will_change(counter)
    counter.count += 1
    limits.require_rounds(counter.count)
    return counter


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{sign: partial(arithmetic, sign) for sign in ARITHMETIC},
    **{sign + "=": partial(in_place, sign) for sign in ARITHMETIC},
    **{sign: partial(compare, sign) for sign in COMPARISONS},
    "in": containers.contains,
    "is": _is,
    "not": negation,
    "negative": partial(_signed, "-"),
    "positive": partial(_signed, "+"),
    "invert": partial(lift, lambda value: tidy(~value)),
    "new list": lambda *items: list(items),
    "new tuple": lambda *items: items,
    "new set": lambda *items: containers.as_set(items),
    "new dict": dict,
    "as list": containers.as_list,
    "as tuple": tuple,
    "as set": containers.as_set,
    "drained": containers.drained,
    "with item": containers.with_item,
    "with entry": containers.with_entry,
    "with outcome": containers.with_outcome,
    "with entries": containers.with_entries,
    "with keywords": _with_keywords,
    "item": containers.item,
    "slice": containers.sliced,
    "set item": containers.set_item,
    "set slice": containers.set_slice,
    "delete item": containers.delete_item,
    "delete slice": containers.delete_slice,
    "iterate": containers.iterate,
    "method": Method,
    "format": partial(lift, formatted),
    "join": partial(lift, _joined),
    "new counter": RoundCounter,
    "count round": _count_round,
    "unset": lambda _: UNSET,
}

"""The built-in functions that need no help from the machine. prelude.py has those that do."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable
from functools import partial, reduce
from typing import Any

from cournot.games.rules import limits
from cournot.games.rules.errors import RuleError
from cournot.games.rules.language.vocabulary import WEIGHTED_DRAW
from cournot.games.rules.library import containers, mathematics
from cournot.games.rules.library.containers import items_of
from cournot.games.rules.library.operators import arithmetic
from cournot.games.rules.values import vectorised
from cournot.games.rules.values.heap import key_identity
from cournot.games.rules.values.lifting import lift, settled
from cournot.games.rules.values.objects import Builtin, Cards, Cursor, Deck, Delegation, Iterator
from cournot.games.rules.values.text import as_text, brief, formatted, noun


def lifted(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function for arguments that hold columns."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        if not keywords:
            return lift(function, *arguments)
        return lift(lambda given, named: function(*given, **named), arguments, keywords)

    return call


def _fold(sign: str, items: Any, start: Any) -> Any:
    if isinstance(items, Iterator):
        return Delegation("_sum" if sign == "+" else "_prod", (items, start))
    if type(start) is str:
        raise RuleError('strings cannot be summed; use "".join(parts)')
    items = items_of(items)
    limits.spend(2 * len(items))
    return reduce(partial(arithmetic, sign), items, start)


def _extreme(name: str, first: Any, /, *rest: Any, key: Any = None, **keywords: Any) -> Any:
    if set(keywords) - {"default"} or (keywords and rest):
        raise RuleError(f"{name} takes key=, and default= beside a single collection")
    items, default = (first, *rest) if rest else first, tuple(keywords.values())
    if key is not None or isinstance(items, Iterator) or not (items := items_of(items)):
        return Delegation("_extreme", (name, items, key, default))
    return vectorised.extreme(items, name == "max") or lift(max if name == "max" else min, items)


def _sorted(items: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    items, descending = list(items_of(items)), containers.decided(reverse)
    if key is not None:
        return Delegation("_sorted_by_key", (items, key, descending))
    if ordered := vectorised.ordered(items):
        return ordered[::-1] if descending else ordered
    return lift(_in_order_of, descending, items, items)


def _in_order_of(descending: bool, keys: list[Any], items: list[Any]) -> list[Any]:
    limits.spend(len(keys) * len(keys).bit_length() // 2)
    return [items[at] for at in sorted(range(len(keys)), key=keys.__getitem__, reverse=descending)]


def _abs(value: Any, /) -> Any:
    return vectorised.absolute(value) or lift(abs, value)


def _dict(entries: Any = (), /, **keywords: Any) -> Any:
    return containers.with_entries(containers.entries_of(entries), keywords)


def _reversed(items: Any, /) -> Any:
    if type(items) is list:
        return Delegation("_backwards", (items, len(items)))
    if type(items) is set or isinstance(items, Iterator):
        raise RuleError(f"{noun(items)} cannot be reversed; make it a list first")
    cursor = containers.iterate(items)
    assert isinstance(cursor, Cursor)
    return Cursor(containers.sliced(cursor.items, None, None, -1), cursor.origin)


def _range(*bounds: Any) -> range:
    for bound in bounds:
        if not isinstance(bound, int):
            mend = "use // to divide, or grid(low, high, points) for fractions"
            raise RuleError(f"range takes whole numbers, not {brief(bound)}; {mend}")
    return range(*bounds)


def _tuples(found: Iterable[tuple[Any, ...]]) -> Cursor:
    items: list[tuple[Any, ...]] = []
    for each in found:
        items.append(each)
        limits.spend(1 + len(each) // 4)
        if len(items) > limits.ITEMS:
            limits.require_items(len(items))
    return Cursor(tuple(items))


def _product(*pools: Any, repeat: Any = 1) -> Cursor:
    limits.require_items(len(pools) * max(settled(repeat), 0))
    return _tuples(itertools.product(*map(items_of, pools), repeat=repeat))


def _selections(name: str, iterable: Any, r: Any = None) -> Cursor:
    limits.require_items(max(settled(r) or 0, 0))
    return _tuples(getattr(itertools, name)(items_of(iterable), r))


def _refuse_run_together(options: Any) -> None:
    """A string gives its characters, which is what "HT" is meant to do and "heads, tails" is not."""
    if type(options) is str and not {",", " "}.isdisjoint(options):
        raise RuleError(
            f"each character of {brief(options)} would count as one item; give a list, as in "
            '["left", "right"]'
        )


def _as_publicity(public: Any) -> Any:
    if noun(public) in ("a string", "a list", "a tuple", "a set"):
        raise RuleError(
            f"public is True or False, not {brief(public)}. The options go in one list, and "
            "show(choice, to=player) lets only some players see the choice"
        )
    return public


def _deck(cards: Any) -> Deck:
    _refuse_run_together(cards)
    counted = settled(cards).items() if type(cards) is dict else [(c, 1) for c in settled(items_of(cards))]
    faces = {}
    copies: dict[Hashable, int] = {}
    for card, count in counted:
        if not isinstance(count, int) or count < 0:
            raise RuleError(f"the copies of a card are a whole number, but {brief(card)} has {brief(count)}")
        if count:
            identity = key_identity(containers.hashable(card))
            faces[identity], copies[identity] = card, copies.get(identity, 0) + count
    if sum(copies.values()) > limits.CARDS:
        raise RuleError(f"a deck may hold at most {limits.CARDS:,} cards; for an endless one, use chance")
    return Deck(Cards(tuple(faces.values()), tuple(faces), tuple(map(int, copies.values()))))


def _as_options(options: Any) -> Any:
    """Ranges stay as they are, since they may differ in length from row to row."""
    _refuse_run_together(options)
    return options if noun(options) == "a range" else containers.as_list(options)


def _weights(outcomes: Any) -> list[Any] | None:
    if noun(outcomes) == "a number":
        raise RuleError(f"chance takes a list of outcomes or a mapping, not a number; {WEIGHTED_DRAW}")
    return list(outcomes.values()) if type(outcomes) is dict else None


def _card(deck: Deck, position: Any) -> Any:
    return containers.item(deck.cards.faces, position)


_SELECTIONS = ("combinations", "combinations_with_replacement", "permutations")
_DRAINING: dict[str, Callable[..., Any]] = {
    "list": lambda items=(), /: list(items_of(items)),
    "tuple": lambda items=(), /: tuple(items_of(items)),
    "set": lambda items=(), /: containers.as_set(items),
    "dict": _dict,
    "sorted": _sorted,
    "product": _product,
    "deck": _deck,
    **{name: partial(_selections, name) for name in _SELECTIONS},
}
_OTHERS: dict[str, Callable[..., Any]] = {
    **{name: lifted(function) for name, function in mathematics.FUNCTIONS.items()},
    "abs": _abs,
    "fabs": _abs,
    "pow": lambda base, exp: arithmetic("**", base, exp),
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
    "range": lifted(_range),
    "chr": lifted(chr),
    "ord": lifted(ord),
    "sum": lambda items, /, start=0: _fold("+", items, start),
    "fsum": lambda items, /: _fold("+", items, 0),
    "prod": lambda items, /, *, start=1: _fold("*", items, start),
    "str": lambda value="", /: lift(as_text, value),
    "format": lambda value, specification="", /: lift(formatted, value, specification),
    "bool": lambda value=False, /: containers.truth(value),
    "len": containers.length,
    "iter": containers.iterate,
    "reversed": _reversed,
    # The prelude alone can name these.
    "_is_iterator": lambda value: isinstance(value, Iterator),
    "_weights": _weights,
    "_in_order_of": lifted(_in_order_of),
    "_as_options": _as_options,
    "_as_publicity": _as_publicity,
    "_card": _card,
}
BUILTINS = {
    **{name: Builtin(name, function, drains=True) for name, function in _DRAINING.items()},
    **{name: Builtin(name, function) for name, function in _OTHERS.items()},
}

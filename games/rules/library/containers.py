"""Building, indexing and iterating over lists, tuples, strings, ranges, sets and mappings.

Whatever changes an object calls `will_change` and settles its keys first, so that an instruction which
must be run again has had no effect.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from cournot.games.rules import limits
from cournot.games.rules.errors import RuleError
from cournot.games.rules.values import vectorised
from cournot.games.rules.values.columns import Array, Coded, Column, Numbers
from cournot.games.rules.values.heap import will_change
from cournot.games.rules.values.lifting import Divergence, lift, look_up, settled
from cournot.games.rules.values.objects import Cursor, Deck, Delegation, Iterator, View
from cournot.games.rules.values.text import brief, in_order, noun
from cournot.solver.exact.numbers import Symbolic

EXHAUSTED = object()


def truth(value: Any) -> Any:
    """As `bool`, but a column gives a column."""
    if type(value) is Numbers:
        return value if value.is_truth else Numbers(value.numerators != 0)
    if type(value) is Coded:
        return lift(bool, value)
    return bool(value.left() if type(value) is Deck else value)


def decided(value: Any) -> bool:
    """Whether the value is true, on which all rows must agree."""
    answer = value if type(value) is bool else truth(value)
    if type(answer) is bool:
        return answer
    rows: Array = answer.numerators
    limits.spend_on_array(len(rows))
    if rows.any() != rows.all():
        raise Divergence(rows)
    return bool(rows[0])


def length(value: Any) -> Any:
    if isinstance(value, Column):
        return lift(length, value)
    if type(value) is Deck:
        return value.left()
    if not isinstance(value, list | tuple | str | range | dict | set | View):
        raise RuleError(f"{noun(value)} has no length")
    return len(value)


def items_of(value: Any) -> Sequence[Any]:
    """All that iterating would give, for anything but an iterator."""
    kind = type(value)
    if kind is list or kind is tuple:
        limits.require_items(len(value))
        return value  # type: ignore[no-any-return]
    if kind is View:
        value = getattr(value.mapping, value.kind)()
    elif kind not in (str, range, dict, set):
        raise _not_iterable(settled(value) if kind is Coded else value)
    limits.require_items(len(value[: limits.ITEMS + 1] if kind is range else value))
    return in_order(value) if kind is set else list(value)


def _not_iterable(value: Any) -> RuleError:
    if type(value) is Deck:
        return RuleError("a deck cannot be looked through; take its cards with deal(deck)")
    mend = "; for the whole numbers below n, write range(n)" if noun(value) == "a number" else ""
    return RuleError(f"expected a list or another collection, not {noun(value)}{mend}")


def as_list(value: Any) -> Any:
    return Delegation("_drain", (value,)) if isinstance(value, Iterator) else list(items_of(value))


def drained(value: Any) -> Any:
    return as_list(value) if isinstance(value, Iterator) else value


def iterate(value: Any) -> Iterator:
    if isinstance(value, Iterator):
        return value
    origin = View(value, "keys") if type(value) is dict else value
    if type(origin) is View:
        return Cursor(tuple(items_of(origin.mapping)), origin)
    if type(value) is set:
        return Cursor(tuple(items_of(value)), value)
    if not isinstance(value, list | tuple | str | range | Coded):
        raise _not_iterable(value)
    return Cursor(value)


def advance(cursor: Cursor) -> Any:
    """The next item, or EXHAUSTED."""
    will_change(cursor)
    items, origin, at = cursor.items, cursor.origin, cursor.at
    members = origin.mapping if isinstance(origin, View) else origin
    if members is not None and (len(members) != len(items) or (at < len(items) and items[at] not in members)):
        raise RuleError("this collection gained or lost items during the loop; loop over list(it) instead")
    if not decided(lift(partial(_reaches, at), items) if type(items) is Coded else _reaches(at, items)):
        cursor.items, cursor.origin, cursor.at = (), None, 0
        return EXHAUSTED
    found = lift(operator.getitem, items, at) if type(items) is Coded else items[at]
    if type(origin) is View and origin.kind != "keys":
        value = item(origin.mapping, found)
        found = value if origin.kind == "values" else (found, value)
    cursor.at += 1
    limits.require_rounds(cursor.at)
    return found


def _reaches(at: int, items: Any) -> bool:
    if not isinstance(items, list | tuple | str | range):
        raise _not_iterable(items)
    return bool(items[at : at + 1])


def unpacked(value: Any, count: int, star: int | None) -> list[Any]:
    items = list(items_of(value))
    if len(items) != count if star is None else len(items) < count - 1:
        raise RuleError(f"there are {count} names to assign, but {len(items):,} values")
    if star is not None:
        end = len(items) - (count - star - 1)
        items[star:end] = [items[star:end]]
    return items


def hashable(key: Any) -> Any:
    for part in key if type(key) is tuple else (key,):
        if isinstance(part, Symbolic):
            part.used_as_key()
    try:
        hash(key)
    except TypeError:
        mend = "use a number, a string or a tuple of them"
        raise RuleError(f"{brief(key)} cannot be a key, a card or a member of a set; {mend}") from None
    return key


def as_key(value: Any) -> Any:
    return hashable(settled(value))


def item(container: Any, key: Any) -> Any:
    if isinstance(container, Column):
        return lift(_item, container, key)
    return _item(container, key) if type(key) is int else look_up(partial(_item, container), key)


def _item(container: Any, key: Any) -> Any:
    try:
        return container[key]
    except (LookupError, TypeError):
        raise _no_item(container, key) from None


def _no_item(container: Any, key: Any) -> RuleError:
    if type(container) is dict:
        keys = brief(list(container)[:20])
        return RuleError(f"there is no key {brief(hashable(key))}; the keys are {keys}")
    if not isinstance(container, list | tuple | str | range):
        return RuleError(f"{noun(container)} cannot be indexed")
    if not isinstance(key, int):
        mend = "; write table[i][j]" if type(key) is tuple else ""
        return RuleError(f"an index must be a whole number, not {brief(key)}{mend}")
    return RuleError(f"there is no index {brief(key)} in {noun(container)} of length {len(container):,}")


def sliced(container: Any, *bounds: Any) -> Any:
    if isinstance(container, Column | str | range):
        return lift(lambda whole, *own: whole[slice(*own)], container, *bounds)
    if not isinstance(container, list | tuple):
        raise RuleError(f"{noun(container)} cannot be sliced")
    limits.require_items(len(container))
    return container[slice(*settled(bounds))]


def changeable(container: Any, *kinds: type) -> None:
    if type(container) not in kinds:
        mend = "; make it a list" if type(container) is tuple else ""
        raise RuleError(f"the items of {noun(container)} cannot be changed{mend}")
    will_change(container)


def set_item(value: Any, container: Any, key: Any) -> None:
    changeable(container, list, dict)
    if type(container) is dict:
        with_entry(container, key, value)
    else:
        _item(container, settled(key))
        container[key] = value


def delete_item(container: Any, key: Any) -> None:
    changeable(container, list, dict)
    _item(container, settled(key))
    limits.spend(len(container) // 64)
    del container[key]


def set_slice(values: Any, container: Any, *bounds: Any) -> Any:
    if isinstance(values, Iterator):
        return Delegation("_set_slice", (values, container, *bounds))
    changeable(container, list)
    container[slice(*settled(bounds))] = items_of(values)
    return limits.require_items(len(container))


def delete_slice(container: Any, *bounds: Any) -> None:
    changeable(container, list)
    limits.require_items(len(container))
    del container[slice(*settled(bounds))]


def _grown(container: Any) -> Any:
    if len(container) > limits.ITEMS:
        limits.require_items(len(container))
    return container


def with_item(container: Any, value: Any) -> Any:
    if type(container) is set:
        container.add(as_key(value))
    else:
        container.append(value)
    return _grown(container)


def with_entry(mapping: dict[Any, Any], key: Any, value: Any) -> Any:
    mapping[as_key(key)] = value
    return _grown(mapping)


def with_outcome(weights: dict[Any, Any], outcome: Any, weight: Any) -> Any:
    """As `with_entry`, for a mapping that is written out in a call of `chance` or `deck`."""
    if (key := as_key(outcome)) in weights:
        raise RuleError(
            f"{brief(key)} comes twice in this mapping, which would keep only its last weight; draw a name "
            'and look up its value, as in {"low": a, "high": b}[chance({"low": p, "high": 1 - p})]'
        )
    return with_entry(weights, key, weight)


def with_entries(mapping: dict[Any, Any], other: Any) -> Any:
    if type(other) is not dict:
        raise RuleError(f"** needs a mapping, not {noun(other)}")
    limits.require_items(len(other))
    mapping.update(other)
    return _grown(mapping)


def entries_of(value: Any) -> dict[Any, Any]:
    """A mapping, or pairs, as a new mapping."""
    if type(value) is dict:
        return with_entries({}, value)  # type: ignore[no-any-return]
    return {as_key(key): item for key, item in (unpacked(pair, 2, None) for pair in items_of(value))}


def as_set(value: Any) -> set[Any]:
    members: set[Any] = set()
    for member in settled(items_of(value)):
        limits.spend(2)
        members.add(hashable(member))
    return members


def contains(value: Any, container: Any) -> Any:
    if isinstance(container, Iterator):
        return Delegation("_contains", (value, container))
    if type(container) is View:
        container = container.mapping if container.kind == "keys" else items_of(container)
    if type(container) is dict or type(container) is set:
        return look_up(lambda key: hashable(key) in container, value)
    if (found := matches(container, value)) is not None:
        return Numbers(np.logical_or.reduce(found))
    return lift(_contains, value, container)


def matches(items: Any, wanted: Any) -> Array | None:
    """For each item, the rows in which it equals the one wanted. None if no item is a column."""
    if not isinstance(items, list | tuple) or {Numbers, Coded}.isdisjoint(map(type, items)):
        return None
    rows = len(next(item for item in items if isinstance(item, Column)))
    limits.reserve(rows * len(items))
    equal = (vectorised.calculate("==", item, wanted) or lift(operator.eq, item, wanted) for item in items)
    return np.array([own.numerators if type(own) is Numbers else np.full(rows, own) for own in equal])


def _contains(value: Any, container: Any) -> bool:
    if type(container) is range and isinstance(value, Symbolic):
        container = items_of(container)
    if type(container) is range:  # Python would compare anything but an integer with every item.
        return isinstance(value, int) and int(value) in container
    if not isinstance(container, list | tuple | str):
        raise _not_iterable(container)
    limits.spend(len(container) // 16)
    return value in container

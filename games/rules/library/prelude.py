"""The built-ins that are written in the language itself.

These call the user's functions or step through generators, either of which may make moves. Run by the same
machine, they are as lazy as Python's, and `sum(chance(die) for _ in range(50))` holds only its total.
A name that starts with `_move_` is an instruction, described in running/moves.py.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from cournot.games.rules.language.compiler import compile_text
from cournot.games.rules.language.source import Source
from cournot.games.rules.library import mathematics
from cournot.games.rules.library.builtins import BUILTINS
from cournot.games.rules.values.objects import Function

_TEXT = """
def choose(player, options, public=False):
    public = _as_publicity(public)
    options = _as_options(options)
    return options[_move_choose(player, options, public)]

def chance(outcomes):
    weights = _weights(outcomes)
    outcomes = _as_options(outcomes)
    return outcomes[_move_chance(outcomes, weights)]

def deal(deck):
    return _card(deck, _move_deal(deck))

def show(value, to=None):
    _move_show(list(value) if _is_iterator(value) else value, list(to) if _is_iterator(to) else to)

def any(items, /):
    for item in items:
        if item:
            return True
    return False

def all(items, /):
    for item in items:
        if not item:
            return False
    return True

def next(iterator, /, *default):
    assert _is_iterator(iterator), "next needs an iterator; write next(iter(items))"
    for item in iterator:
        return item
    assert default, "there is no next item; give a default, as in next(items, None)"
    return default[0]

def zip(*collections, strict=False):
    return _zip([iter(items) for items in collections], strict)

def _zip(iterators, strict):
    while iterators:
        row = ()
        for iterator in iterators:
            for item in iterator:
                row += (item,)
                break
            else:
                if strict:
                    longer = row or any(True for other in iterators for item in other)
                    assert not longer, "these collections differ in length"
                return
        yield row

def enumerate(iterable, start=0):
    return _enumerate(iter(iterable), start + 0)

def _enumerate(items, count):
    for item in items:
        yield count, item
        count += 1

def map(function, first, /, *rest):
    return (function(*row) for row in zip(first, *rest))

def filter(function, items, /):
    return (item for item in items if (item if function is None else function(item)))

def chain(*collections):
    for items in collections:
        yield from items

def pairwise(items, /):
    return _pairwise(iter(items))

def _pairwise(items):
    for first in items:
        for second in items:
            yield first, second
            first = second

def accumulate(iterable, func=None, *, initial=None):
    return _accumulate(iter(iterable) if initial is None else chain([initial], iterable), func)

def _accumulate(items, function):
    for total in items:
        yield total
        for item in items:
            total = total + item if function is None else function(total, item)
            yield total

def mean(data):
    data = list(data)
    assert data, "an empty collection has no mean"
    return sum(data) / len(data)

def median(data):
    data = sorted(data)
    assert data, "an empty collection has no median"
    half = len(data) // 2
    return data[half] if len(data) % 2 else (data[half - 1] + data[half]) / 2

def _sum(items, total):
    for item in items:
        total = total + item
    return total

def _prod(items, total):
    for item in items:
        total = total * item
    return total

def _extreme(name, items, key, default):
    items = iter(items)
    for best in items:
        if key is None:
            for item in items:
                best = max(best, item) if name == "max" else min(best, item)
            return best
        record = key(best)
        for item in items:
            score = key(item)
            if score > record if name == "max" else score < record:
                best, record = item, score
        return best
    assert default, f"{name} has nothing to compare; give a default, as in {name}(items, default=0)"
    return default[0]

def _sorted_by_key(items, key, descending):
    return _in_order_of(descending, [key(item) for item in items], items)

def _sort(items, key, reverse):
    items[:] = sorted(items, key=key, reverse=reverse)

def _backwards(items, count):
    while 0 < count <= len(items):
        count -= 1
        yield items[count]

def _remove(items, value):
    del items[items.index(value)]

def _extend(items, more, give_back=True):
    for item in more:
        items.append(item)
    return items if give_back else None

def _contains(value, items):
    for item in items:
        if item == value:
            return True
    return False

def _set_slice(values, items, start, stop, step):
    items[start:stop:step] = list(values)

def _drain(items):
    return [item for item in items]

def _call_drained(function, arguments, keywords):
    return function(*[_drain(a) if _is_iterator(a) else a for a in arguments], **keywords)
"""

_DEFINITIONS = {text[len("def ") : text.index("(")]: text for text in _TEXT.strip().split("\n\n")}


def builtin(name: str) -> Any:
    if name in BUILTINS:
        return BUILTINS[name]
    return Function(*_compiled(name), ()) if name in _DEFINITIONS else mathematics.constant(name)


@cache
def _compiled(name: str) -> tuple[Any, tuple[Any, ...]]:
    """The function's code and its defaults. Each is compiled when first used, to keep start-up fast."""
    instructions = compile_text(Source(_DEFINITIONS[name]), is_library=True).instructions
    end = next(at for at, (operation, _) in enumerate(instructions) if operation == "function")
    return instructions[end][1], tuple(default for _, default in instructions[:end])

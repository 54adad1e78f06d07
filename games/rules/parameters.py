"""The values that a request gives to parameters, read as values of the language.

JSON and the command line have no tuples, fractions or numeric keys, so each default shows what is meant.
"""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from cournot.games.core.model import read_label, read_list
from cournot.games.core.numbers import read_number
from cournot.games.rules import limits
from cournot.games.rules.values.arithmetic import is_number
from cournot.games.rules.values.doubles import fraction_behind
from cournot.solver.runtime.errors import InputError, located, quote


def read_arguments(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {}
    for name, value in given.items():
        with located("parameters", name):
            arguments[name] = _read(value, defaults[name], 0)
    return arguments


def _read(value: Any, like: Any, depth: int) -> Any:
    """`like` is the default, or the part of it in this place. It is None where there is no such part."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if depth > limits.NESTING:
        raise InputError(f"this is nested over {limits.NESTING} deep, the limit")
    if depth == 0 and isinstance(like, list | tuple | set | range):
        value = read_list(value)
        if isinstance(value, Mapping):
            raise InputError("expected the whole list, as in [1, 2, 3]")
    if isinstance(value, Mapping | list | tuple | set | range):
        return _read_collection(value, like, depth + 1)
    if isinstance(value, str):
        return _read_string(value, like, strictly=depth == 0)
    if value is None or isinstance(value, bool):
        return value
    return read_label(value) if type(like) is str and depth == 0 else _number(value)


def _read_collection(value: Any, like: Any, depth: int) -> Any:
    if len(value) > limits.ITEMS:
        raise InputError(f"a collection may hold at most {limits.ITEMS:,} items")
    if isinstance(value, Mapping):
        model = like if type(like) is dict else {}
        first_key, first_item = next(iter(model.items()), ("", None))
        keys = [key if key in model else _read(key, first_key, depth) for key in value]
        items = zip(keys, value.values(), strict=True)
        return {key: _read(item, model.get(key, first_item), depth) for key, item in items}
    parts = (list(like[: len(value)]) if isinstance(like, list | tuple | range) else []) or [None]
    read = [_read(item, parts[min(at, len(parts) - 1)], depth) for at, item in enumerate(value)]
    if type(like) is set or type(value) is set:
        if any(isinstance(item, list | dict) for item in read):
            raise InputError("a set holds only numbers and strings")
        return set(read)
    return tuple(read) if type(like) is tuple or (like is None and type(value) is tuple) else read


def _read_string(text: str, like: Any, strictly: bool) -> Any:
    if len(text) > limits.CHARACTERS:
        raise InputError(f"a string may hold at most {limits.CHARACTERS:,} characters")
    if type(like) is str:
        return text
    if type(like) is bool:
        if text.casefold() not in ("true", "false"):
            raise InputError(f"expected true or false, not {quote(text)}")
        return text.casefold() == "true"
    try:
        return _number(text)
    except InputError:
        if strictly and is_number(like):
            raise
        return text


def _number(value: Any) -> Any:
    number = read_number(value)
    if isinstance(value, float | Decimal):
        number = fraction_behind(value) or number
    return number.numerator if number.denominator == 1 else number

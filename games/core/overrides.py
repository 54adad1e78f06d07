"""Changing a spec's values by their dotted keys, as `--set` and sweeps do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from cournot.games.core.model import Model, given_keys, slug
from cournot.solver.runtime.errors import InputError, quote

_MOST_STEPS = 200


def grid_points(grid: Mapping[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    """Each combination of the keys' values, the last key moving fastest."""
    return (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))


def with_setting(data: Mapping[str, Any], key: str, value: object) -> dict[str, Any]:
    """A copy with `key` set. "pay_table.flush" reaches into an object, and "matrix.0.1" into lists."""
    changed: dict[str, Any] = _replace(data, steps_of(data, key), value)
    return changed


def steps_of(data: Any, key: str) -> list[str]:
    """The key split at its dots, except those inside a name that `data` has, such as the action "0.5"."""
    parts, steps = key.split("."), []
    if len(parts) > _MOST_STEPS:
        raise InputError(f"{quote(key)} has over {_MOST_STEPS} steps")
    while parts:
        if isinstance(data, Model):
            data = given_keys(data)
        entries = data if isinstance(data, Mapping) else {}
        names = set(map(str, entries))
        length = next((n for n in range(len(parts), 1, -1) if ".".join(parts[:n]) in names), 1)
        steps.append(".".join(parts[:length]))
        data, parts = entries.get(_spelling(entries, steps[-1])), parts[length:]
    return steps


def setting_at(data: Any, key: str) -> Any:
    """The value of a key that `with_setting` has set."""
    for step in steps_of(data, key):
        data = data[_spelling(data, step) if isinstance(data, Mapping) else int(step)]
    return data


def _spelling(entries: Mapping[Any, Any], step: str) -> Any:
    return step if step in entries else next((key for key in entries if slug(str(key)) == slug(step)), step)


def _replace(data: Any, steps: Sequence[str], value: object) -> Any:
    if not steps:
        return value
    step, *rest = steps
    if isinstance(data, Model):
        data = given_keys(data)
    if data is None or isinstance(data, Mapping):
        entries = dict(data or {})
        key = _spelling(entries, step)
        entries[key] = _replace(entries.get(key), rest, value)
        return entries
    if not isinstance(data, list | tuple) and not getattr(data, "ndim", 0):
        raise InputError(f"{quote(data)} has no part {quote(step)} to set")
    items = list(data)
    if step not in map(str, range(len(items))):
        raise InputError(f"{quote(step)} is no position in this list; they run from 0 to {len(items) - 1}")
    items[int(step)] = _replace(items[int(step)], rest, value)
    return items

"""JSON between the Python client and the service, with nothing lost either way."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from pydantic import TypeAdapter

from cournot.api.core.answers import Belief, Recommendation
from cournot.api.core.encoding import TAG
from cournot.api.core.frozen import freeze
from cournot.games.core.arrays import is_frame
from cournot.games.core.model import Model, given_keys, read_label
from cournot.games.core.registry import read_spec
from cournot.solver.exact.numbers import fraction_text
from cournot.solver.runtime.errors import InputError, quote

_Typed = TypeVar("_Typed")


def write_request(request: object) -> bytes:
    """One line of JSON, from specs, arrays and fractions as well as from JSON's own types."""
    try:
        try:
            text = json.dumps(request, default=_plain, separators=(",", ":"))
        except TypeError:  # A key is a fraction, or one of numpy's numbers.
            text = json.dumps(_with_text_keys(request), default=_plain, separators=(",", ":"))
    except RecursionError:
        raise InputError('this tree is nested too deep to send; give it in the flat form, "nodes"') from None
    return text.encode()


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, Model):
        value = _plain(value)
    if isinstance(value, Mapping):
        return {read_label(key): _with_text_keys(own) for key, own in value.items()}
    return list(map(_with_text_keys, value)) if isinstance(value, list | tuple) else value


def _plain(value: Any) -> object:
    if isinstance(value, Fraction):
        return fraction_text(value)
    if isinstance(value, FunctionType):
        value = read_spec(value)
    if isinstance(value, Model):
        return ({"kind": value.kind} if hasattr(value, "kind") else {}) | given_keys(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Belief | Recommendation):
        return vars(value)
    if is_frame(value):
        return value.reset_index().to_dict("records")
    if hasattr(value, "__array__") and getattr(value, "ndim", 0) > 0:
        import numpy as np

        array = np.asarray(value)
        # A float32 would gain digits on its way through a Python float.
        return (
            array.astype(str).tolist() if array.dtype.kind == "f" and array.itemsize < 8 else array.tolist()
        )
    if isinstance(value, range):
        return list(value)
    if isinstance(value, Decimal) or hasattr(value, "dtype"):
        return str(value).lower()
    raise InputError(f"{quote(value)} cannot be sent as JSON")


def read_tagged(text: bytes | str) -> Any:
    return json.loads(text, object_hook=_untag)


def _untag(entries: dict[str, Any]) -> Any:
    text = entries.get(TAG)
    if len(entries) != 1 or not isinstance(text, str):
        return entries
    # Decimal reads more digits than int does.
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


def typed(kind: type[_Typed], data: Any) -> _Typed:
    """The frozen object that this JSON was written from. Fields that a later service adds are ignored."""
    result: _Typed = freeze(_adapter(kind).validate_python(data))
    return result


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

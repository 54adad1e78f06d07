"""Answers as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Literal, cast

from cournot.solver.exact.numbers import fraction_text

Numbers = Literal["decimal", "fraction"]

TAG = "$fraction"
"""Marks an exact number for the Python client, which must tell "5" the number from "5" the label."""
TAGGED = ("numbers", "tagged")
"""The query parameter with which the client asks for those marks."""

_LARGEST = int(1e300)


def to_json(value: object, numbers: Numbers | Literal["tagged"] = "decimal") -> str:
    """JSON for anything that holds answers."""
    return _ENCODERS[numbers].encode(value)


def _as_number(value: Fraction) -> float:
    """Whole numbers keep every digit, and so does whatever is too large for a double."""
    above, below = value.as_integer_ratio()
    if below == 1:
        return above
    return round(value) if abs(above) > _LARGEST * below else above / below


@cache
def _json_keys(kind: type) -> list[tuple[str, str]]:
    """Each field's name and its key in JSON, with the warnings last."""
    if not is_dataclass(kind):
        raise TypeError(f"{kind.__name__} does not belong in an answer")
    names = sorted((field.name for field in fields(kind)), key=lambda name: name == "warnings")
    return [(name, name.rstrip("_")) for name in names]


def _encoder(write: Callable[[Fraction], object]) -> json.JSONEncoder:
    def plain(value: object) -> object:
        kind: type = type(value)
        if kind is Fraction:
            return write(cast(Fraction, value))
        return {key: item for name, key in _json_keys(kind) if (item := getattr(value, name)) is not None}

    return json.JSONEncoder(default=plain, allow_nan=False, separators=(",", ":"), check_circular=False)


_ENCODERS = {
    "decimal": _encoder(_as_number),
    "fraction": _encoder(fraction_text),
    "tagged": _encoder(lambda value: {TAG: fraction_text(value)}),
}

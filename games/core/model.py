"""The pydantic base of every spec and request, and the field types that they share."""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import Annotated, Any, Literal, Self, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails

from cournot.games.core.numbers import read_number, read_whole
from cournot.solver.exact.numbers import fraction_text
from cournot.solver.runtime.errors import InputError, Step, quote, unknown

_Item = TypeVar("_Item")

_SPACING = re.compile(r"[\s_-]+")

NUMBER_SCHEMA: dict[str, Any] = {"type": ["number", "string"]}


def slug(text: str) -> str:
    """A name without its case and spacing: "Chemin de Fer" and "chemin_de_fer" give "chemin-de-fer"."""
    return _SPACING.sub("-", text.strip().casefold())


def whole(least: int, most: int) -> BeforeValidator:
    """For `Annotated[int, whole(0, 5)]`: takes 3, 3.0 and "3", and refuses true."""

    def read(value: object) -> int:
        number = read_whole(value)
        if not least <= number <= most:
            raise InputError(f"expected a whole number from {least:,} to {most:,}, not {quote(value)}")
        return number

    return BeforeValidator(read)


def read_label(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        read_number(value)
        return str(value)
    raise InputError(f"expected a name, not {quote(value)}")


def read_list(value: object) -> object:
    """Let "A,K" and a lone value stand for lists, as on a command line or in a query string."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",")] if value.strip() else []
    return [value] if isinstance(value, int | float | Decimal | Fraction) else value


def _respell_odds(value: object) -> object:
    return value.replace(":", "/").replace(" to ", "/") if isinstance(value, str) else value


Exact = Annotated[
    Fraction,
    PlainValidator(lambda value: read_number(value)),
    PlainSerializer(fraction_text, when_used="json"),
    WithJsonSchema(NUMBER_SCHEMA),
]
Odds = Annotated[Exact, BeforeValidator(_respell_odds)]
"""What a bet pays, to 1: a number, or odds such as "3:2" and "5 to 1"."""
Label = Annotated[str, BeforeValidator(read_label)]
Listed = Annotated[tuple[_Item, ...], BeforeValidator(read_list)]


def listed_default(*numbers: object, description: str | None = None) -> Any:
    """The default of a list of exact numbers. pydantic 2.13 cannot put a tuple of fractions in a schema."""
    texts = tuple(fraction_text(read_number(number)) for number in numbers)
    return Field(texts, validate_default=True, description=description)


class Model(BaseModel):
    """Keys and `Literal` values are matched whatever their case and spacing; unknown keys are errors."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        populate_by_name=True,
    )

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate, raising `InputError` with the place of the first fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise _explain(error.errors(include_url=False)[0], data) from None

    @classmethod
    def key_for(cls, key: object) -> str | None:
        """The field that a user's key stands for."""
        keys = _keys(cls)
        return keys.get(key) or keys.get(slug(key)) if isinstance(key, str) else None

    @classmethod
    def key_within(cls, data: Mapping[str, Any], key: object) -> str | None:
        """The same, for a model whose keys depend on its data, as those of rules do on their text."""
        return cls.key_for(key)

    @classmethod
    def keys(cls) -> list[str]:
        return list(dict.fromkeys(_keys(cls).values()))

    @classmethod
    def descriptions(cls) -> dict[str, str]:
        """By field name: the field's own description, or else the docstring under it."""
        from cournot.games.core.docstrings import field_docstrings

        written = field_docstrings(cls)
        return {name: field.description or written.get(name, "") for name, field in cls.model_fields.items()}

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for name, text in cls.descriptions().items():
            if text and (key := cls.model_fields[name].alias or name) in properties:
                properties[key]["description"] = text
        return schema

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        respelt = {}
        for written, value in data.items():
            key = cls.key_for(written)
            if key is None:
                raise InputError(unknown("key", written, cls.keys()), str(written))
            if key in respelt:
                raise InputError(f"{quote(key)} is given twice", written)
            words = _words(cls)[key]
            if words and isinstance(value, str):
                value = words.get(slug(value), value)
            respelt[key] = value
        return respelt


@cache
def _keys(model: type[Model]) -> dict[str, str]:
    return {
        spelling: field.alias or name
        for name, field in model.model_fields.items()
        for spelling in (field.alias or name, name, slug(name))
    }


@cache
def _words(model: type[Model]) -> dict[str, dict[str, str]]:
    return {
        field.alias or name: {slug(word): word for word in _literals(field.annotation)}
        for name, field in model.model_fields.items()
    }


def _literals(annotation: object) -> list[str]:
    if get_origin(annotation) is Literal:
        return [word for word in get_args(annotation) if isinstance(word, str)]
    return [word for argument in get_args(annotation) for word in _literals(argument)]


def given_keys(model: Model) -> dict[str, Any]:
    """The keys that were set, and their values: enough to read the same model again."""
    return {name: getattr(model, name) for name in model.model_fields_set}


def _explain(fault: ErrorDetails, data: object) -> InputError:
    path = _path(fault["loc"], data)
    context = fault.get("ctx", {})
    if isinstance(inner := context.get("error"), InputError):
        return InputError(inner.cause, *path, *inner.path)
    if fault["type"] == "missing":
        return InputError(f"{quote(fault['loc'][-1])} is required", *path)
    if fault["type"] == "literal_error":
        return InputError(unknown("value", fault["input"], re.findall("'(.*?)'", context["expected"])), *path)
    wanted = {
        "model_type": "expected an object",
        "dict_type": "expected an object",
        "tuple_type": "expected a list",
        "list_type": "expected a list",
        "bool_type": "expected true or false",
        "bool_parsing": "expected true or false",
    }.get(fault["type"], fault["msg"].replace("Input should be", "expected"))
    return InputError(f"{wanted}, not {quote(fault['input'])}", *path)


def _path(location: tuple[Step, ...], data: object) -> list[Step]:
    """The steps of a pydantic location that exist in the data. The others name branches of unions."""
    path: list[Step] = []
    for step in location:
        if isinstance(data, Mapping):
            key = next((key for key in data if slug(str(key)) == slug(str(step))), None)
            if key is not None:
                path.append(key)
                data = data[key]
        elif isinstance(data, list | tuple) and isinstance(step, int) and step < len(data):
            path.append(step)
            data = data[step]
    return path

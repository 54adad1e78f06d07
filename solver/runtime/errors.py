"""The errors that reach users, and the helpers that word them."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice

Step = str | int


class CournotError(Exception):
    """The base of every error that cournot raises on purpose."""


class InputError(CournotError, ValueError):
    """A request that is malformed, unsupported or over a limit. It is also a `ValueError`.

    `pointer` is the place of the value at fault in the request, as a JSON pointer. For an error in a game's
    rules, `line` and `column` give the place in their text, counted from 1.
    """

    def __init__(self, cause: str, *path: Step, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause, *path)
        self.cause = cause
        self.path = path
        self.line, self.column = line, column
        """The place in the text of a game's rules, counted from 1."""

    @property
    def pointer(self) -> str:
        """The place as an RFC 6901 JSON pointer."""
        return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in self.path)

    def __str__(self) -> str:
        place = self.pointer
        if len(place) > 240:
            place = f"{place[:100]}…{place[-120:]}"
        return f"{printable(place)}: {self.cause}" if place else self.cause


class OutOfTimeError(CournotError):
    """The time limit passed before there was an answer."""

    instead = ""
    """What the user could ask for that is quicker."""

    def __str__(self) -> str:
        return super().__str__() + (self.instead and f" ({self.instead})")


class CheckFailedError(CournotError):
    """No candidate passed its check, so there is no answer. Always a defect in cournot."""


class located:
    """Prepend `path` to the place of any input error raised inside a `with` block.

    A reader raises with the steps that it knows, and each of its callers adds its own in this way.
    """

    def __init__(self, *path: Step) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            error.path = (*self._path, *error.path)
            error.args = (error.cause, *error.path)


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot drive a terminal or break a line."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(value: object) -> str:
    """A user's value as it should appear in a message: short, and in JSON's words."""
    if isinstance(value, str):
        return f'"{printable(value if len(value) <= 60 else value[:57] + "...")}"'
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 200:
        return f"{Decimal(value):.3e}"
    text = printable(str(value))
    return text if len(text) <= 60 else text[:57] + "..."


def listing(names: Iterable[str], most: int = 12) -> str:
    shown = [quote(name) for name in islice(names, most + 1)]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")


def unknown(noun: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among `known`, with the nearest one if any is near."""
    names = list(islice(known, 5000))
    folded = {candidate.casefold(): candidate for candidate in reversed(names)}
    near = difflib.get_close_matches(name.casefold()[:100], folded, n=1) if isinstance(name, str) else []
    if near:
        return f"unknown {noun} {quote(name)}; did you mean {quote(folded[near[0]])}?"
    return f"unknown {noun} {quote(name)}; " + (f"choose from {listing(names)}" if names else "there is none")

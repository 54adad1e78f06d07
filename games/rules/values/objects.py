"""The values that Python has no plain type for: functions, iterators, decks and running calls.

Lists, tuples, sets and mappings are Python's own, with columns among their items. Keys and the members
of sets never hold columns.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from cournot.games.rules.language.code import Code


class Record:
    """An object that changes, or holds ones that do. States merge only if their records' tags agree."""

    noun: ClassVar[str]
    parts: ClassVar[tuple[str, ...]] = ()
    """The attributes that hold values."""
    tags: ClassVar[tuple[str, ...]] = ()
    """The other attributes."""
    __hash__ = None  # type: ignore[assignment]  # Copying a state changes identities, so none is a key.

    def drop_dead(self) -> None:
        """Let go of what can no longer be read."""


class Unset(Record):
    """What a variable holds before it is assigned, and once it is dead."""

    noun = "nothing"


UNSET = Unset()


@dataclass(eq=False)
class Cell(Record):
    """A variable that an inner function shares."""

    value: Any
    parts = ("value",)


@dataclass(eq=False)
class Function(Record):
    code: Code
    defaults: tuple[Any, ...]
    captured: tuple[Any, ...]
    noun, parts, tags = "a function", ("defaults", "captured"), ("code",)

    def __eq__(self, other: object) -> bool:
        """Each mention of a function of the prelude makes a new object, and all stand for the same one."""
        return self is other or (type(other) is Function and self.code.is_library and self.code is other.code)


@dataclass(eq=False)
class Method(Record):
    receiver: Any
    name: str
    noun, parts, tags = "a method", ("receiver",), ("name",)


@dataclass(eq=False)
class Frame(Record):
    """A call in progress, or a generator between two of its items."""

    code: Code
    slots: list[Any]
    stack: list[Any]
    depth: int
    at: int = 0
    """The instruction to run, or the call that is running. Past the last once a generator has ended."""
    noun, parts, tags = "a generator", ("slots", "stack"), ("code", "at", "depth")

    def drop_dead(self) -> None:
        live = self.code.live[self.at]
        self.slots = [value if live >> slot & 1 else UNSET for slot, value in enumerate(self.slots)]


@dataclass(eq=False)
class View(Record):
    """A mapping's keys, values or items."""

    mapping: dict[Any, Any]
    kind: str
    noun, parts, tags = "a view of a mapping", ("mapping",), ("kind",)

    def __len__(self) -> int:
        return len(self.mapping)


@dataclass(eq=False)
class Cursor(Record):
    """An iterator over a sequence. For a set or a view, `items` are its keys and `origin` is itself."""

    items: Any
    origin: View | set[Any] | None = None
    at: int = 0
    noun, parts, tags = "an iterator", ("items", "origin"), ("at",)


@dataclass(eq=False)
class RoundCounter(Record):
    """The rounds of a `while` loop so far."""

    count: int = 0
    tags = ("count",)


@dataclass(frozen=True)
class Cards:
    """The distinct cards of a deck and the copies of each, before any is dealt."""

    faces: tuple[Any, ...]
    identities: tuple[Hashable, ...]
    copies: tuple[int, ...]


@dataclass(eq=False)
class Deck(Record):
    cards: Cards
    dealt: tuple[Any, ...] = ()
    """Positions among the faces, in rising order, so that the order of dealing keeps no states apart."""
    noun, parts, tags = "a deck", ("dealt",), ("cards",)

    def left(self) -> int:
        return sum(self.cards.copies) - len(self.dealt)


@dataclass(frozen=True)
class Builtin:
    name: str
    function: Callable[..., Any]
    drains: bool = False
    """It reads its arguments to the end, so any that is an iterator is first made a list."""


class Delegation(NamedTuple):
    """Given by a built-in whose work needs the machine: call this function of the prelude in its place."""

    name: str
    arguments: Sequence[Any]
    keywords: Mapping[str, Any] = {}


Iterator = Cursor | Frame

"""YAML in JSON's shapes, with every scalar kept as it is written.

PyYAML's safe loader reads `no` as false, `1:2` as 62 and `0.1` as a float, keeps the last of two equal keys,
and lets a few aliases stand for billions of values. The subclass here changes those things.
"""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import yaml

from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, printable, quote

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

_DEEPEST = 1_000
"""PyYAML's C code recurses for each level, and nothing else stops it before the stack overflows."""
_TOO_DEEP = "nested too deep; write the tree in the flat form, or in JSON"
_EXPANSION = 100
"""Aliases may make a document this many times as long as it is written."""
_NAMING_KEYS = {"players", "player", "actions", "infoset", "infosets", "leader", "sheet", "text"}
"""Under these, even `true` and `null` are names."""
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,30}")
_DECIMAL = re.compile(r"-?[0-9]{1,30}\.[0-9]{1,30}")
_TAG = "tag:yaml.org,2002:"


def read_yaml(text: str) -> Any:
    try:
        return _Loader(text).game()
    except yaml.MarkedYAMLError as error:
        cause = printable(" ".join(filter(None, (error.problem, error.context))))
        if error.problem_mark and text[error.problem_mark.index :].startswith("\t"):
            cause = "YAML is indented with spaces, and this is a tab"
        elif cause.startswith("mapping values are not allowed"):
            cause = (
                "a key cannot end here; check the indentation of this line and the last, and that a space "
                "follows each key's colon"
            )
        raise _fault(cause, error.problem_mark) from None
    except (yaml.YAMLError, UnicodeError):
        line = next(
            (n for n, row in enumerate(text.split("\n"), 1) if not "".join(row.split()).isprintable()), 1
        )
        raise InputError(f"invalid YAML at line {line}: it holds a control character") from None
    except RecursionError:
        raise InputError(f"invalid YAML: {_TOO_DEEP}") from None


def _fault(cause: str, mark: Any) -> InputError:
    return InputError(f"invalid YAML at line {mark.line + 1}, column {mark.column + 1}: {cause}")


class _Loader(SafeLoader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._most = _EXPANSION * len(text)
        self._is_name = [False]
        """For each node from the root down to the one being read."""

    def game(self) -> Any:
        """The first document. Any after it must be empty."""
        documents: list[Any] = []
        while self.check_node():
            root: Any = self.get_node()
            _check_keys_and_aliases(root, self._most)
            documents.append(self.construct_document(root))
            if len(documents) > 1 and documents[-1] is not None:
                raise _fault("a file holds one game, and this is a second document", root.start_mark)
        return documents[0] if documents else None

    def descend_resolver(self, parent: Any, key: Any) -> None:
        """PyYAML calls this before each node, with its key in a mapping, or None if it is a key itself."""
        if len(self._is_name) > _DEEPEST:
            raise _fault(_TOO_DEEP, parent.start_mark)
        if isinstance(parent, yaml.MappingNode):
            self._is_name.append(key is None or (key.id == "scalar" and key.value.lower() in _NAMING_KEYS))
        else:
            self._is_name.append(self._is_name[-1])

    def ascend_resolver(self) -> None:
        self._is_name.pop()

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        if kind is not yaml.ScalarNode:
            control.checkpoint()
            return _TAG + ("map" if kind is yaml.MappingNode else "seq")
        if not implicit[0]:  # In quotation marks.
            return _TAG + "str"
        if value == "<<":
            return _TAG + "merge"
        return _TAG + "str" if value and self._is_name[-1] else "plain"


def _plain(loader: _Loader, node: Any) -> Any:
    """A number only where it prints as it was written. Others stay text, which is read as a number too."""
    text = str(loader.construct_scalar(node))
    if _INTEGER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and str(number := Decimal(text)) == text:
        return number
    return _WORDS.get(text.lower(), text)


def _unknown_tag(_: _Loader, node: Any) -> None:
    raise _fault(f"the tag {quote(node.tag)} has no meaning in a game", node.start_mark)


_Loader.yaml_constructors = {
    **{_TAG + name: SafeLoader.yaml_constructors[_TAG + name] for name in ("str", "seq", "map")},
    **dict.fromkeys(["plain", *(_TAG + name for name in ("int", "float", "bool", "merge"))], _plain),
    None: _unknown_tag,
}


def _check_keys_and_aliases(root: Any, most: int) -> None:
    """Measure the document with its aliases written out, level by level, counting each node's copies."""
    level, length = Counter([root]), 0
    for _ in range(_DEEPEST + 1):
        below: Counter[Any] = Counter()
        for node, copies in level.items():
            control.checkpoint()
            for child in _children(node):
                length += copies * (1 + (len(child.value) if child.id == "scalar" else 0))
                if child.id != "scalar":
                    below[child] += copies
            if length > most:
                cause = f"aliases make this document over {_EXPANSION} times as long, the limit"
                raise _fault(cause, node.start_mark)
        if not (level := below):
            return
    raise _fault(f"with its aliases, this is {_TOO_DEEP}", root.start_mark)


def _children(node: Any) -> list[Any]:
    if node.id != "mapping":
        return list(node.value) if node.id == "sequence" else []
    seen = set()
    for key, _ in node.value:
        if key.id != "scalar":
            raise _fault(f"expected a name as the key, not a {key.id}", key.start_mark)
        if key.value in seen:
            cause = f"the key {quote(key.value)} is repeated, so one of its values would be lost"
            raise _fault(cause, key.start_mark)
        seen.add(key.value)
        key.tag = key.tag if key.value == "<<" else _TAG + "str"
    return [part for pair in node.value for part in pair]

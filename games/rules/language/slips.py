"""Warnings of text that is valid Python, but is seldom what the author of a game means."""

from __future__ import annotations

import ast
import difflib
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from cournot.games.rules.language.source import Source
from cournot.solver.runtime.errors import quote

_MOST_OF_A_KIND = 3
_MOST_NAMES = 200
_LONGEST_NAME = 40
"""These two bound the work of looking for a near spelling."""
_LIKENESS = 0.8

_Slips = Iterator[tuple[ast.expr, str]]


def slips_in(source: Source) -> list[str]:
    nodes = [node for statement in source.statements for node in ast.walk(statement)]
    kinds = (_carets(nodes), _repeated_keys(nodes), _misspelt_names(source, nodes))
    return [
        f"Line {source.position(node).line} {slip}"
        for kind in kinds
        for node, slip in islice(kind, _MOST_OF_A_KIND)
    ]


def _carets(nodes: Sequence[ast.AST]) -> _Slips:
    """`x ^ 1` is left alone, since it flips a bit and is no use as a power."""
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            exponent = node.right
            while isinstance(exponent, ast.BinOp):  # In `x^2 + y`, the sum is made first.
                exponent = exponent.left
            if isinstance(exponent, ast.Constant) and exponent.value != 1:
                yield node, "uses ^, which is exclusive or. For a power, write **."
                return


def _repeated_keys(nodes: Sequence[ast.AST]) -> _Slips:
    for node in nodes:
        seen = set()
        for key in filter(None, node.keys if isinstance(node, ast.Dict) else ()):
            parts = key.elts if isinstance(key, ast.Tuple) else [key]
            if all(isinstance(part, ast.Constant | ast.Name) for part in parts):
                if (written := ast.dump(key)) in seen:
                    yield key, "repeats a key of its mapping, so only the last of its values counts."
                seen.add(written)


def _misspelt_names(source: Source, nodes: Sequence[ast.AST]) -> _Slips:
    """A string that is only ever compared, and is spelt nearly as another is."""
    compared = [text for node in nodes if isinstance(node, ast.Compare) for text in _compared_texts(node)]
    unused = {*compared, *(node.value for node in nodes if isinstance(node, ast.Expr))}  # Docstrings too.
    others = [node for node in nodes if _is_text(node) and node not in unused]
    known = {word for node in others for word in (_text(node), *re.split(r"[\s,]+", _text(node)))}
    # A default is one of several settings, and a piece of a longer string is no name.
    wholes = [source.entry.args, *(node for node in nodes if isinstance(node, ast.JoinedStr))]
    no_names = {part for whole in wholes for part in ast.walk(whole)}
    no_names |= {side for node in nodes if isinstance(node, ast.BinOp) for side in (node.left, node.right)}
    offered = (_text(node) for node in others if node not in no_names and len(_text(node)) <= _LONGEST_NAME)
    names = {name.casefold(): name for name in islice(dict.fromkeys(offered), _MOST_NAMES)}
    unknown = {_text(node): node for node in reversed(compared) if _text(node) not in known}
    for text, node in islice(reversed(unknown.items()), _MOST_NAMES):
        for near in difflib.get_close_matches(text[:_LONGEST_NAME].casefold(), names, 1, _LIKENESS):
            if re.findall("[0-9]+", near) == re.findall("[0-9]+", text):
                found = f"compares with {quote(text)}, which the rules write only in comparisons"
                yield node, f"{found}. Did you mean {quote(names[near])}?"


def _compared_texts(node: ast.Compare) -> Iterator[ast.expr]:
    """Not where a method such as `lower` makes the other side, nor where a part of a string is sought."""
    sides = [node.left, *node.comparators]
    if any(isinstance(side, ast.Call) and isinstance(side.func, ast.Attribute) for side in sides):
        return
    if isinstance(node.ops[0], ast.In | ast.NotIn):
        sides = node.comparators
    for side in sides:
        yield from filter(_is_text, side.elts if isinstance(side, ast.Tuple | ast.List | ast.Set) else [side])


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _text(node: ast.AST) -> str:
    assert isinstance(node, ast.Constant)
    return str(node.value)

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
    comparisons = [node for node in nodes if isinstance(node, ast.Compare)]
    compared = [text for node in comparisons for text in _compared_texts(node)]
    free = _free_names(source, nodes)
    doubted = [text for node in comparisons if not _may_be_any(node, free) for text in _compared_texts(node)]
    unused = {*compared, *(node.value for node in nodes if isinstance(node, ast.Expr))}  # Docstrings too.
    others = [node for node in nodes if _is_text(node) and node not in unused]
    known = {word for node in others for word in (_text(node), *re.split(r"[\s,]+", _text(node)))}
    # A default is one of several settings, and a piece of a longer string is no name.
    wholes = [source.entry.args, *(node for node in nodes if isinstance(node, ast.JoinedStr))]
    no_names = {part for whole in wholes for part in ast.walk(whole)}
    no_names |= {side for node in nodes if isinstance(node, ast.BinOp) for side in (node.left, node.right)}
    offered = (_text(node) for node in others if node not in no_names and len(_text(node)) <= _LONGEST_NAME)
    names = {name.casefold(): name for name in islice(dict.fromkeys(offered), _MOST_NAMES)}
    unknown = {_text(node): node for node in reversed(doubted) if _text(node) not in known}
    for text, node in islice(reversed(unknown.items()), _MOST_NAMES):
        for near in difflib.get_close_matches(text[:_LONGEST_NAME].casefold(), names, 1, _LIKENESS):
            if re.findall("[0-9]+", near) == re.findall("[0-9]+", text):
                found = f"compares with {quote(text)}, which the rules write only in comparisons"
                yield node, f"{found}. Did you mean {quote(names[near])}?"


def _free_names(source: Source, nodes: Sequence[ast.AST]) -> set[str]:
    """The names whose strings need not be written anywhere: parameters, and histories that are built up."""
    names = {node.arg for node in ast.walk(source.entry.args) if isinstance(node, ast.arg)}
    for node in nodes:
        match node:
            case ast.AugAssign(ast.Name(name)) | ast.BinOp(ast.Name(name), ast.Add()):
                names.add(name)
            case ast.Assign([ast.Name(name)], value) if _is_built(value):
                names.add(name)
    return names


def _is_built(node: ast.expr) -> bool:
    is_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    return is_method or isinstance(node, ast.BinOp | ast.JoinedStr)


def _may_be_any(node: ast.Compare, free: set[str]) -> bool:
    sides = [node.left, *node.comparators]
    return any(side.id in free if isinstance(side, ast.Name) else _is_built(side) for side in sides)


def _compared_texts(node: ast.Compare) -> Iterator[ast.expr]:
    """Not where a part of a string is sought."""
    sides = (
        node.comparators if isinstance(node.ops[0], ast.In | ast.NotIn) else [node.left, *node.comparators]
    )
    for side in sides:
        yield from filter(_is_text, side.elts if isinstance(side, ast.Tuple | ast.List | ast.Set) else [side])


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _text(node: ast.AST) -> str:
    assert isinstance(node, ast.Constant)
    return str(node.value)

"""The cells of a table in Markdown, without the emphasis and the LaTeX that only format them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cournot.games.explicit.cells import is_payoff
from cournot.games.formats.tables.delimited import Row
from cournot.games.formats.tables.latex import without_latex

_MARKED = re.compile(r"[*_`<\\]")
_ESCAPED = re.compile(r"\\([\\`*_\[\]<>|&~$#!@])")
_TAG = re.compile(r"</?(?:u|b|i|em|strong|ins|mark)>")
_EMPHASIS = re.compile(r"(?<![\w.\\])(\*\*|__|[*_`])([^*_`]++)\1(?![\w.])")


def without_markdown(rows: Sequence[Row]) -> list[Row]:
    return [
        Row(line, [_plain(cell) if _MARKED.search(cell) else cell for cell in cells]) for line, cells in rows
    ]


def _plain(cell: str) -> str:
    """A name loses only its escapes, and the emphasis that is around all of it."""
    bare = _EMPHASIS.sub(r"\2", _TAG.sub("", cell))
    if is_payoff(bare := without_latex(bare) if "$" in bare else bare):
        return bare
    whole = _EMPHASIS.fullmatch(cell)
    return _ESCAPED.sub(r"\1", whole[2] if whole else cell)

"""The rows of a table in LaTeX: a tabular, an array, a matrix, or a game of the sgame package."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cournot.games.explicit.cells import is_payoff
from cournot.games.explicit.matchups import is_blank
from cournot.games.formats.tables.delimited import Row
from cournot.games.formats.tables.hints import Labels
from cournot.games.formats.tables.margins import PLAYERS_MARK
from cournot.games.formats.tables.surroundings import ONE_TABLE, holds_number, trimmed, warn_of_numbers
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, quote

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTION = r"\[[^\[\]\n]*+\]"
_BEGIN = re.compile(
    rf"\\begin\{{(?:(?:tabular[*x]?|longtable|array|game)\}}(?:{_OPTION}|{_GROUP})*+|[pbBvV]?matrix\}})"
)
_END = re.compile(r"\\end\{")
_BRACKETED = re.compile(r"\\begin\{[pbBvV]matrix\}")
_SIGN_BEFORE = re.compile(r"(?:\A|[=$]|\\\[)\s*+-\s*+(?:\\left\s*+[(\[]\s*+)?\Z")
_POWER_AFTER = re.compile(r"\\end\{\w++\}\s*+(?:\\right\s*+[)\]]\s*+)?[\^']")
_COMMENT = re.compile(r"(?<!\\)%.*")
_ROW_END = re.compile(r"(\\\\(?:\[[-0-9.]++[a-z]{2}\])?|\\tabularnewline|\\cr\b)")
_RULE = re.compile(
    rf"\\(?:hline|toprule|midrule|bottomrule|end(?:first)?head|end(?:last)?foot|addlinespace)\b"
    rf"|\\(?:cline|cmidrule(?:\([lr]*+\))?|hhline){_GROUP}"
)
_SPAN = re.compile(rf"\s*+\\multicolumn\{{([0-9]{{1,3}})\}}{_GROUP}")
_CLEANING = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (rf"\\multirow\*?(?:{_OPTION})?{_GROUP}(?:\*|{_GROUP})|\\phantom{_GROUP}", ""),
        (rf"\\(?:(?:cell|row|text)?color|colorbox)(?:{_OPTION})?{_GROUP}", ""),
        (r"\\[dts]?frac(?:\{([^{}]*+)\}\{([^{}]*+)\}|([0-9])([0-9]))", r" \1\3/\2\4"),
        (r"\^(?:\*|\{\*\}|\\ast\b)", ""),  # A star marks a best reply.
        (r"\\(?:text(?:bf|it|rm|sc)?|math(?:bf|it|rm)|emph|underline|overline|boxed|bf|left|right)\b", ""),
        (r"\\(?:bm|boldsymbol|fbox|uline)\b", ""),
        (r"\\(?:text)?backslash\b", r" \\ "),
        (r"\\[,;:]|~", " "),
        (r"\\[()!]|(?<!\\)[${}]", ""),
        (r"\\([%&_#${}])", r"\1"),
    )
]


def latex_rows(text: str, labels: Labels | None, warnings: list[str]) -> list[Row] | None:
    """None if the text holds no such table. A command that is not understood stays in its cell."""
    if "\\begin{" not in text:
        return None
    text = re.sub(r"\r\n?", "\n", text)
    bare = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    begin = _BEGIN.search(bare)
    if begin is None:
        return None
    line = bare.count("\n", 0, begin.end()) + 1
    if second := _BEGIN.search(bare, begin.end()):
        raise InputError(
            f"line {bare.count(chr(10), 0, second.start()) + 1} starts a second table; {ONE_TABLE}"
        )
    if not (end := _END.search(bare, begin.end())):
        raise InputError(f"line {line} begins a table that never ends")
    if _SIGN_BEFORE.search(bare, 0, begin.start()) or _POWER_AFTER.match(bare, end.start()):
        raise InputError(f"line {line}: this matrix is negated or transposed; write out the result")
    inside = bare[begin.end() : end.start()]
    rest = text[: begin.start()] + "\n" * begin[0].count("\n")
    rest += "\n".join("".join(_COMMENT.findall(own)) for own in text[begin.end() : end.start()].split("\n"))
    numbered = [at for at, own in enumerate((rest + text[end.start() :]).split("\n"), 1) if holds_number(own)]
    warn_of_numbers(numbered, "left out where outside the table or in a comment", warnings)
    rows = []
    if begin[0].startswith(r"\begin{game}"):
        inside = inside.replace(r"\>", "&")  # As the package sgamevar parts its cells.
    for written in _ROW_END.split(_RULE.sub("", inside))[::2]:
        control.checkpoint()
        first = line + written.count("\n", 0, len(written) - len(written.lstrip()))
        rows.append(trimmed(first, _cells(written)))
        line += written.count("\n")
    rows = [row for row in rows if row.cells]
    if not labels and _BRACKETED.fullmatch(begin[0]):
        _require_payoffs(rows)
    return rows


def _cells(row: str) -> list[str]:
    cells = []
    for cell in re.split(r"(?<!\\)&", row):
        span = _SPAN.match(cell)
        cell = cell[span.end() :] if span else cell
        cells += [without_latex(cell), *[""] * (int(span[1]) - 1 if span else 0)]
    return cells


def without_latex(cell: str) -> str:
    for pattern, plain in _CLEANING:
        cell = pattern.sub(plain, cell)
    return " ".join(cell.split())


def _require_payoffs(rows: Sequence[Row]) -> None:
    """Within a matrix's brackets, a cell such as `a` or `\\sqrt{2}` is an entry and names no action."""
    if not rows or not rows[0].cells[0] or PLAYERS_MARK in rows[0].cells[0]:
        return
    for line, cells in rows:
        for column, cell in enumerate(cells, 1):
            if not (is_payoff(cell) or is_blank(cell)):
                raise InputError(
                    f"line {line}, column {column}: {quote(cell)} is not a payoff; write one such as 3 or "
                    '9/11, or set "labels" if this names an action'
                )

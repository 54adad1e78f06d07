"""Rows of cells from CSV, TSV and their kin, as spreadsheets save them and as people type them."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from cournot.solver.runtime import control, limits
from cournot.solver.runtime.errors import InputError

DELIMITERS = "\t;|, "
"""From the least likely to occur inside a cell to the most. The space stands for any run of spaces."""

_SAMPLE_ROWS = 40
_SAMPLE_LENGTH = 2**18
_DECLARED = re.compile(r'"?sep=([\t;|,])"?[\t;, ]*(?=[\r\n])', re.IGNORECASE)
"""Excel's way to name the delimiter, on a first line of its own."""
_RULE = re.compile(r"[-=+:\u2500-\u257f]+")
"""A piece of a horizontal line, in Markdown or in a table that is drawn with characters."""
_ESCAPED_BAR = "\uffff"
"""Stands for a bar inside a cell of Markdown while the row is split. Unicode reserves it for such uses."""
_OPENS = re.compile(r"[(\[][^()\[\]]*")
_CLOSES = re.compile(r"[^()\[\]]*[)\]]")
_RISKY = re.compile(r"(?!-[0-9]+(?:[./][0-9]+)?(?:e[+-]?[0-9]+)?%?\Z)[\s']*+[=+\-@＝＋－＠]")
"""What starts a formula. A negative number is none."""


class Row(NamedTuple):
    line: int
    """From 1."""
    cells: list[str]
    """Without the spaces around each, and without empty ones at the end."""


def read_rows(text: str, delimiter: str | None = None) -> list[Row]:
    """The rows that hold anything. A title is a row like any other, usually of one cell."""
    rows, count = [], 0
    for line, cells in _split(text, delimiter or delimiters(text)[0]):
        count += len(cells)
        limits.require(count, limits.PAYOFFS, "cells")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    return rows


def delimiters(text: str) -> list[str]:
    """The delimiters that split the text at all, the one that gives the most rows of equal length first."""
    if declared := _DECLARED.match(text.removeprefix("\ufeff")):
        return [declared[1]]
    scores = {mark: _regularity(text, mark) for mark in DELIMITERS if mark in text}
    found = sorted(filter(scores.get, scores), key=lambda mark: (mark == " ", -scores[mark]))
    return found or [","]


def sample_rows(text: str, delimiter: str) -> list[Row]:
    """The first rows that hold anything, with their empty cells, as far as they can be read."""
    rows: list[Row] = []
    with suppress(InputError):  # Reading the whole text will say what is wrong.
        rows.extend(
            islice((row for row in _split(text[:_SAMPLE_LENGTH], delimiter) if any(row.cells)), _SAMPLE_ROWS)
        )
    return rows


def _regularity(text: str, delimiter: str) -> int:
    widths = Counter(len(row.cells) for row in sample_rows(text, delimiter) if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _split(text: str, delimiter: str) -> Iterator[Row]:
    text = text.removeprefix("\ufeff")
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if delimiter == " ":
        lines = (line.strip() + "\n" for line in lines)
    elif delimiter == "|":
        lines = (line.strip().removeprefix("|").replace("\\|", _ESCAPED_BAR) + "\n" for line in lines)
    # The added line is an empty row of its own, unless a quotation mark is still open.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=delimiter, skipinitialspace=True)
    bracketed = "(" in text or "[" in text
    start = end = 0
    cells: list[str] = []
    try:
        for cells in reader:
            start, end = end + 1, reader.line_num
            control.checkpoint()
            if delimiter == "|":
                cells = [cell.replace(_ESCAPED_BAR, "\\|") for cell in cells]
            stripped = [cell.strip() for cell in (_rejoined(cells, delimiter) if bracketed else cells)]
            if delimiter == " " and stripped[:1] in (["#"], ["%"]):
                yield Row(start, [" ".join(stripped)])
            elif not _is_rule(stripped, delimiter):
                yield Row(start, stripped)
    except csv.Error:
        raise InputError(f"line {end + 1}: a cell is too long; is a quotation mark left open?") from None
    if cells:
        raise InputError(f"line {start}: a quotation mark is opened and never closed")


def _is_rule(cells: list[str], delimiter: str) -> bool:
    """Outside Markdown, a lone dash stands for a missing payoff."""
    drawn = delimiter not in ",;" and any(cells) and all(map(_RULE.fullmatch, filter(None, cells)))
    return drawn and (delimiter == "|" or "-" not in cells)


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """Brackets hold a pair together as quotation marks do: (3, 2) is one cell."""
    joined: list[str] = []
    for cell in cells:
        if joined and _OPENS.fullmatch(joined[-1]) and _CLOSES.fullmatch(cell.rstrip()):
            joined[-1] += ("" if delimiter == " " else delimiter) + " " + cell
        else:
            joined.append(cell)
    return joined


def write_rows(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def guarded(label: str) -> str:
    """A label that no spreadsheet will run as a formula: an apostrophe marks a cell as text."""
    return "'" + label if _RISKY.match(label) else label


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell, 1) else cell

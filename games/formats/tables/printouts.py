"""Matrices as MATLAB, numpy and R print them, and tables that are lined up with spaces."""

from __future__ import annotations

import re

from cournot.games.explicit.cells import is_payoff
from cournot.games.formats.tables.delimited import Row
from cournot.games.formats.tables.surroundings import ONE_TABLE
from cournot.solver.runtime.errors import InputError

_LITERAL = re.compile(
    r"\s*+(?P<name>[A-Za-z]\w*+ *+=\s*+)?(?P<call>(?:np\.|numpy\.)?(?:array|matrix)\(\s*+)?"
    r"\[(?P<inside>[-+−0-9eE./,;\s\[\]]*)\](?(call)\s*+\));?\s*+"
)
_NESTED = re.compile(r"(?:\s*+\[[^\[\];]*+\]\s*+[,;]?)++\s*+")
_R_HEADER = re.compile(r"^(?: *+\[,[0-9]++\])++ *+(?=\r|$)", re.MULTILINE)
_R_INDEX = re.compile(r"^ *+\[[0-9]++,\](?= )", re.MULTILINE)
_WIDE_SPACE = re.compile(r"  ++|(?<!,) (?=-[0-9.])")
"""A minus sign may take the place of the second space."""
_SAMPLE_LINES = 40


def literal_rows(text: str) -> list[Row] | None:
    """The rows of `A = [1 2; 3 4]`, `[[1 2] [3 4]]` or `array([[1, 2], [3, 4]])`. None for other text."""
    literal = _LITERAL.fullmatch(text)
    if literal is None:
        _refuse_more_than_a_literal(text)
        return None
    inside = literal["inside"]
    if _NESTED.fullmatch(inside):
        row = r"\[[^\[\]]*+"
    elif "[" not in inside and "]" not in inside:
        row = r"[^;\s][^;\r\n]*+"
    else:
        return None
    rows, line, done = [], 1, 0
    for found in re.compile(row).finditer(text, *literal.span("inside")):
        line, done = line + text.count("\n", done, found.start()), found.start()
        if cells := re.findall(r"[^\[\s,]++", found[0]):
            rows.append(Row(line, cells))
    return rows


def _refuse_more_than_a_literal(text: str) -> None:
    first = _LITERAL.match(text)
    if first is None or not (first["name"] or first["call"]):
        return
    line = text.count("\n", 0, first.end()) + 1
    if text.startswith(("'", ".'", ".T"), first.end()):
        raise InputError(f"line {line}: this matrix is transposed; write out the result")
    if _LITERAL.match(text, first.end()):
        raise InputError(f"line {line} starts a second table; {ONE_TABLE}")


def without_r_indices(text: str) -> str:
    """R prints [,1] over a column that has no name, and [1,] before such a row."""
    if "[," not in text and ",]" not in text:
        return text
    if len(headers := list(_R_HEADER.finditer(text))) > 1:
        line = text.count("\n", 0, headers[1].start()) + 1
        raise InputError(f"line {line}: R has printed this matrix in parts; save it with write.csv")
    return _R_INDEX.sub("", _R_HEADER.sub("", text))


def with_tabs_if_aligned(text: str) -> str:
    """Where wider spaces part the columns, a single one lies inside a cell, as in "Row 1" or "3, 2"."""
    if "  " not in text or any(mark in text for mark in '\t;|"'):
        return text
    lines = [_WIDE_SPACE.split(line.strip()) for line in text[: 2**18].splitlines()[:_SAMPLE_LINES]]
    rows = [cells for cells in lines if len(cells) > 1 and all(map(is_payoff, cells[1:]))]
    if len(rows) < 2 or len({len(cells) for cells in rows[-2:]}) > 1:
        return text
    if not any(" " in cell for cells in lines if len(cells) > 1 for cell in cells):
        return text
    for cells in rows:
        *words, last = cells[0].split()
        # In "U 1" the number is a payoff. In "Row 1" it is part of the name, since "Row" is every row's.
        ends_in_payoff = words and is_payoff(last) and not is_payoff(cells[0])
        if ends_in_payoff and any(other[0].split()[:-1] != words for other in rows[-2:]):
            return text
        if any(re.search(r"[0-9.%)] [-−+.(0-9]|,$", cell) for cell in cells):
            return text
    return "\n".join(_WIDE_SPACE.sub("\t", line.strip()) for line in re.split(r"\r\n?|\n", text))

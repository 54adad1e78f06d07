"""What lies around a table of payoffs and between its rows: titles, notes, stray numbers and empty lines.

Words may be left out. A number is left out only with a warning, and never if it could be a payoff.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from cournot.games.explicit.cells import is_payoff
from cournot.games.formats.tables.delimited import Row
from cournot.solver.runtime.errors import InputError, quote

REMARK = re.compile(r"#|% |//|(?:source|notes?)\b", re.IGNORECASE)
ONE_TABLE = "a file holds one table, with a pair such as (3, 2) in each cell if the game is not zero-sum"

_SURELY_A_REMARK = re.compile(r"[#%] |(?:source|notes?):(?: |$)", re.IGNORECASE)
_PLAYER = re.compile(r"(?:player|firm|spieler|joueur|jugador|p)[ _]?[12]\b", re.IGNORECASE)
_LINES_LISTED = 5


def holds_payoffs(row: Row) -> bool:
    """A number that is only the first of several cells may be a label, or the start of a title."""
    return any(map(is_payoff, row.cells[1:] or row.cells)) and not _SURELY_A_REMARK.match(row.cells[0])


def holds_table(rows: Iterable[Row]) -> bool:
    return any(map(holds_payoffs, rows))


def holds_number(text: str) -> bool:
    """The digit in "Player 2" does not count."""
    return any(map(str.isnumeric, _PLAYER.sub("", text)))


def stray(line: int, column: int, cell: str) -> InputError:
    """`column` counts from 0."""
    return InputError(
        f"line {line}, column {column + 1}: {quote(cell)} stands apart from the table; remove it, since "
        + ONE_TABLE
    )


def without_notes_below(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row]:
    """Text under the table is a note if it says so or stands apart. Else it is a row that has gone wrong."""
    end = max((at + 1 for at, row in enumerate(rows) if holds_payoffs(row)), default=0)
    if not end:
        if len(rows) > 2 and len(rows[-1].cells) == len(rows[-2].cells) > 2:
            raise InputError(
                f"this holds no game: no cell is a payoff such as 3 or (3, 2), and line {rows[-1].line} ends "
                f"in {quote(rows[-1].cells[-1])}. Leave out any units, and if the payoffs are formulas, "
                "write the game as rules"
            )
        raise InputError(
            "this holds no game: expected JSON, YAML, a Gambit .efg or .nfg file, or a table of payoffs"
        )
    if end < len(rows):
        note = rows[end]
        if REMARK.match(note.cells[0]) or note.line > rows[end - 1].line + 1:
            warnings.append(f"The text under the table, from line {note.line} on, was left out.")
            return rows[:end]
    return rows


def without_notes_beside(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row]:
    """An empty column ends the table. Words beyond it are notes, and a number there is refused."""
    numeric = [row for row in rows if holds_payoffs(row)]
    if not any("" in row.cells for row in numeric):
        return rows
    used = sorted({at for row in numeric for at, cell in enumerate(row.cells) if cell})
    runs = [[at for _, at in run] for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0])]
    if len(runs) == 1:
        return rows
    spans = [slice(run[0], run[-1] + 1) for run in runs]
    table = max(spans, key=lambda span: sum(sum(map(is_payoff, row.cells[span])) for row in numeric))
    if any(row.line < numeric[0].line and any(row.cells[table.stop : table.stop + 1]) for row in rows):
        return rows  # The empty column has a heading, so its payoffs are missing.
    for row in numeric:
        for at in (*range(min(table.start, len(row.cells))), *range(table.stop, len(row.cells))):
            if is_payoff(row.cells[at]):
                raise stray(row.line, at, row.cells[at])
    if table == spans[-1]:
        return rows
    warnings.append(f"The text beside the table, from column {table.stop + 1} on, was left out.")
    return [kept for row in rows if (kept := trimmed(row.line, row.cells[: table.stop])).cells]


def trimmed(line: int, cells: list[str]) -> Row:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return Row(line, cells[:end])


def leave_out_titles(titles: Sequence[Row], has_header: bool, warnings: list[str]) -> None:
    """A line of numbers with no word is no title, except for one number, such as a year, over a header."""
    numbered = [row for row in titles if holds_number(" ".join(row.cells))]
    for row in numbered:
        text = " ".join(filter(None, row.cells))
        has_words = REMARK.match(text) or re.search(r"[^\W\d_eE]", text)
        if not has_words and not (has_header and " " not in text):
            raise InputError(
                f"line {row.line}: {quote(text)} is neither a title nor a full row of the table below it; "
                "complete it or remove it"
            )
    warn_of_numbers([row.line for row in numbered], "taken for a title and left out", warnings)


def warn_of_numbers(lines: Sequence[int], fate: str, warnings: list[str]) -> None:
    if len(lines) == 1:
        warnings.append(f"Line {lines[0]} was {fate}, though it holds a number.")
    elif lines:
        listed = ", ".join(map(str, lines)) if len(lines) <= _LINES_LISTED else f"{lines[0]} to {lines[-1]}"
        warnings.append(f"Lines {listed} were {fate}, though they hold numbers.")


def check_gaps(body: Sequence[Row], names: Sequence[str] | None, warnings: list[str]) -> None:
    """Empty lines after every row are only spacing. Other gaps may part one table from another."""
    breaks = [name.count("\n") for name in names or [""] * len(body)]
    steps = [below.line - row.line - own for (row, below), own in zip(pairwise(body), breaks, strict=False)]
    starts = [at for at, step in enumerate(steps, 1) if step > min(steps)]
    if not starts:
        return
    height, line = starts[0], body[starts[0]].line
    alike = height > 1 and [*starts, len(body)] == list(range(height, len(body) + 1, height))
    if alike and (not names or len(set(names)) <= height):
        raise InputError(
            f"line {line} starts a second table of the same size; {ONE_TABLE}. If these rows are all one "
            "table, remove the empty line"
        )
    more = f" and {len(starts) - 1} more" if len(starts) > 1 else ""
    warnings.append(f"The rows were read as one table, across the gap before line {line}{more}.")

"""What spreadsheets put around payoffs: totals beside them, and one heading over two players' columns."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from cournot.games.explicit.cells import is_payoff, rough_values
from cournot.games.explicit.summaries import summaries_named, sums_up
from cournot.games.formats.tables.delimited import Row, guarded, unguarded
from cournot.solver.runtime.errors import quote

PLAYERS_MARK = " \\ "
"""Between the two players' names, in the corner of a table."""

_PLAIN_SUMMARY = re.compile(
    r"(?:grand )?totals?:?|sum:?|average|(?:row|col|column) (?:min|max)(?:imum|ima)?|(?:row|column) totals?",
    re.IGNORECASE,
)
_MISTAKABLE = re.compile(r"[#%] |(?i:source|notes?):|[\[{]")
"""How a remark or JSON starts."""
_KEEP = 'was taken for a summary and left out. If it is an action, set "labels" to "both".'
_HEADER_LINES = 10
_WORKING = re.compile(
    r"maxi?min|mini?max|expected|probabilit|prob\b|ev$|overall|worst case|median|(?:sum|total) of",
    re.IGNORECASE,
)
"""How the name of a row or column starts if it holds someone's calculations, which cannot be checked."""


def without_summaries(
    header: list[str] | None, body: list[Row], left: int, width: int, *, strict: bool, warnings: list[str]
) -> tuple[list[Row], int]:
    """The body and its width without last columns and rows of totals, minima or the like.

    A name such as "Max" may be an action's, so its numbers must agree; if `strict`, so must any name's.
    """

    def count_actions(names: Sequence[str], lines: Iterable[Sequence[str]]) -> int:
        """How many of these names come before the summaries. Each line has a cell for each name."""
        first = len(names)
        while first > 1 and summaries_named(names[first - 1]):
            first -= 1
        values = [rough_values(line) for line in lines] if first < len(names) else []
        for count in range(first, len(names)):
            if all(_is_summary(names[at], values, count, at, strict) for at in range(count, len(names))):
                return count
        if not strict and _WORKING.match(names[-1]):
            warnings.append(f"{quote(names[-1])} was read as an action. If it is a calculation, remove it.")
        return len(names)

    names = ["".join(row.cells[left - 1 : left]) for row in body]
    if header:
        actions = [row for row, name in zip(body, names, strict=True) if not summaries_named(name)] or body
        end = left + count_actions(header[left:], (row.cells[left:] for row in actions))
        warnings.extend(f"The column {quote(name)} {_KEEP}" for name in header[end:])
        body = [Row(row.line, row.cells[:end]) if len(row.cells) <= width else row for row in body]
        del header[end:]
        width = end
    end = count_actions(names, zip(*(row.cells[left:] for row in body), strict=False))
    warnings.extend(f"Line {body[at].line}, {quote(names[at])}, {_KEEP}" for at in range(end, len(body)))
    return body[:end], width


def _is_summary(name: str, lines: Sequence[Sequence[Fraction]], count: int, at: int, strict: bool) -> bool:
    return bool(not strict and _PLAIN_SUMMARY.fullmatch(name)) or sums_up(name, lines, count, at)


def marked(label: str) -> str:
    """A label that neither a spreadsheet nor this reader will take for anything else."""
    return "'" + label if _is_mistakable(label) else guarded(label)


def unmarked(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_mistakable(cell) else unguarded(cell)


def _is_mistakable(label: str) -> bool:
    bare = label.lstrip("'")
    return bool(_MISTAKABLE.match(bare) or summaries_named(bare))


def with_players_in_corner(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row]:
    """pandas prints the name of the columns in the corner, and that of the rows alone on the next line."""
    for at in range(min(2, len(rows) - 3)):
        header, alone, *body = rows[at : at + _HEADER_LINES]
        (corner, *names), firsts = header.cells, [row.cells[0] for row in body]
        players = [alone.cells[0], corner]
        if (
            len(alone.cells) != 1
            or len(names) < 2
            or any(len(row.cells) != len(header.cells) for row in body[:2])
        ):
            continue
        if not all(players) or any(map(is_payoff, players)) or PLAYERS_MARK in corner:
            continue
        if _are_names(names) and _are_names(firsts) and not (at and is_payoff(names[0])):
            warnings.append(
                f"{' and '.join(map(quote, players))} were taken for the names of the players. If their "
                'lines are titles, set "labels" to "rows" or "none".'
            )
            return [*rows[:at], Row(header.line, [PLAYERS_MARK.join(players), *names]), *rows[at + 2 :]]
    return rows


def _are_names(cells: Sequence[str]) -> bool:
    """Words, or numbers that rise."""
    levels = rough_values(cells)
    return levels == sorted(set(levels)) if levels else not any(map(is_payoff, cells))


def with_columns_paired(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row]:
    """Where each action's heading spans two columns, they are the players' payoffs and become one cell."""
    for at, (line, cells) in enumerate(rows[: min(_HEADER_LINES, len(rows) - 1)]):
        below = rows[at + 1].cells
        names, gaps, players = cells[1::2], cells[2::2], below[1:3]
        named = len(set(players)) == 2 and below[1:] == players * len(names)
        named = named and all(players) and not any(map(is_payoff, players))
        spanning = gaps == [""] * (len(names) - 1) or (named and gaps == names)
        body = rows[at + 1 + named :]
        if len(names) < 2 or len(below) != 1 + 2 * len(names) or not (all(names) and spanning and body):
            continue
        if (any(map(is_payoff, names)) and not named) or not rough_values(body[0].cells[1:]):
            continue
        warnings.append(
            f"Each heading of line {line} spans two columns, which were read as the row player's payoff "
            'and then the column player\'s. If each column is an action, set "cells" to "numbers".'
        )
        corner = [PLAYERS_MARK.join(players) if named else ""]
        return [*rows[:at], Row(line, corner + names), *(_paired(row, len(below)) for row in body)]
    return rows


def _paired(row: Row, width: int) -> Row:
    if len(row.cells) != width:
        return row
    pairs = zip(row.cells[1::2], row.cells[2::2], strict=True)
    return Row(row.line, [row.cells[0], *(f"({own}; {other})" for own, other in pairs)])

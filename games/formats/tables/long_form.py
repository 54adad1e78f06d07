"""Tables in long form, as R and pandas write them: a row for each pair of actions, with its payoffs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from cournot.games.explicit.cells import is_payoff
from cournot.games.formats.tables.delimited import Row
from cournot.games.formats.tables.margins import PLAYERS_MARK
from cournot.solver.runtime.errors import InputError, quote

_SLIPS = 1 / 5
"""A table is still recognised if this share of its pairs of actions is missing or repeated."""


def widened(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row] | None:
    """The same game with a row and a column for each action. None unless each pair of actions comes once."""
    if not _has_row_numbers(rows):
        return _widened(rows, warnings)
    rest = [Row(line, cells[1:]) for line, cells in rows]
    if not all(is_payoff(cell) for row in rest[1:] for cell in row.cells[:2]):
        return _widened(rest, warnings)
    if _widened(rest, []):  # The row numbers may as well be the actions of an ordinary table.
        warnings.append(
            f"The columns {quote(rest[0].cells[0])} and {quote(rest[0].cells[1])} were read as payoffs. If "
            "they name the actions, with a row for each pair, remove the column of row numbers."
        )
    return None


def _has_row_numbers(rows: Sequence[Row]) -> bool:
    """By default pandas and R number the rows, from 0 or from 1, in a first column that has no heading."""
    if len(rows) < 5 or len(rows[0].cells) not in (4, 5) or rows[0].cells[0] or not all(rows[0].cells[1:]):
        return False
    return any(all(row.cells[0] == str(at) for at, row in enumerate(rows[1:], first)) for first in (0, 1))


def _widened(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row] | None:
    if len(rows) < 4 or len(rows[0].cells) not in (3, 4):
        return None
    first = rows[0].cells
    header = None if any(first[:2]) and any(map(is_payoff, first[2:])) else first
    if header and any(first[:2]) and not all(first):
        return None
    body = rows[1:] if header else rows
    if any(len(row.cells) != len(rows[0].cells) or not all(map(is_payoff, row.cells[2:])) for row in body):
        return None
    cells = {(row.cells[0], row.cells[1]): row for row in body}
    own, other = (list(dict.fromkeys(pair[player] for pair in cells)) for player in (0, 1))
    if "" in own or "" in other or min(len(own), len(other)) < 2:
        return None
    pairs = len(own) * len(other)
    if slips := (pairs - len(cells)) + (len(body) - len(cells)):
        if header and slips <= _SLIPS * pairs:
            slip = _slip(body, own, other)
            if all(header) and not all(map(is_payoff, other)):  # It can be no ordinary table.
                raise InputError(f"from line {body[0].line}, each pair of actions needs one row, but {slip}")
            warnings.append(f"Each row was read as one action. If it is meant as a pair of actions, {slip}.")
        return None
    if not header and all(map(is_payoff, other)):
        warnings.append(
            "The first two columns were read as payoffs. If they name the actions, with a row for each pair, "
            'add a header such as "row,column,payoff".'
        )
        return None
    warnings.append(
        "Each row was read as an action of each player and its payoffs. If the rows are one player's "
        'actions, set "labels".'
    )

    def cell(row: Row) -> str:
        return row.cells[2] if len(row.cells) == 3 else f"({row.cells[2]}; {row.cells[3]})"

    corner = PLAYERS_MARK.join(header[:2]) if header and header[0] else ""
    table = (
        Row(cells[name, other[0]].line, [name, *(cell(cells[name, at]) for at in other)]) for name in own
    )
    return [Row(rows[0].line, [corner, *other]), *table]


def _slip(body: Sequence[Row], own: Sequence[str], other: Sequence[str]) -> str:
    """The first pair of actions that is missing or repeated, in words."""
    times = Counter((row.cells[0], row.cells[1]) for row in body)
    pair = next(pair for pair in product(own, other) if times[pair] != 1)
    return f"{quote(pair[0])} against {quote(pair[1])} has {times[pair] or 'no'} rows"

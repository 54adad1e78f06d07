"""Tables in long form, as R and pandas write them: a row for each profile of actions, with its payoffs."""

from __future__ import annotations

from collections.abc import Sequence

from cournot.games.core.arrays import tensor_of
from cournot.games.core.game import Game
from cournot.games.explicit.cells import CellError, is_payoff, read_cells
from cournot.games.explicit.normal import labelled_table
from cournot.games.explicit.profiles import READ_AS_LONG, Profiles, payoff_columns, whose_payoffs
from cournot.games.formats.tables.delimited import Row
from cournot.games.formats.tables.hints import Hints
from cournot.games.formats.tables.margins import PLAYERS_MARK
from cournot.solver.forms.tensor import Tensor
from cournot.solver.runtime import limits
from cournot.solver.runtime.errors import InputError, quote

_IF_NOT = 'If the rows are one player\'s actions, set "labels".'


def widened(rows: Sequence[Row], warnings: list[str]) -> Sequence[Row] | None:
    """The same game with a row and a column for each action. None unless each pair of actions comes once."""
    if len(rows) < 5 or len(rows[0].cells) not in (4, 5) or not _has_row_numbers(rows):
        return _widened(rows, warnings)
    rest = [Row(line, cells[1:]) for line, cells in rows]
    if not all(is_payoff(cell) for row in rest[1:] for cell in row.cells[:2]):
        return _widened(rest, warnings)
    if _widened(rest, [], wary=False):  # The row numbers may as well be the actions of an ordinary table.
        warnings.append(
            f"The columns {quote(rest[0].cells[0])} and {quote(rest[0].cells[1])} were read as payoffs. If "
            "they name the actions, with a row for each pair, remove the column of row numbers."
        )
    return None


def _has_row_numbers(rows: Sequence[Row]) -> bool:
    """By default pandas and R number the rows, from 0 or from 1, in a first column that has no heading."""
    if rows[0].cells[0] or not all(rows[0].cells[1:]):
        return False
    return any(all(row.cells[0] == str(at) for at, row in enumerate(rows[1:], first)) for first in (0, 1))


def _widened(rows: Sequence[Row], warnings: list[str], *, wary: bool = True) -> Sequence[Row] | None:
    """If `wary`, a small table of numbers needs headings that show it to be in long form."""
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
    profiles = Profiles([tuple(row.cells[:2]) for row in body])
    own, other = profiles.actions
    if (
        "" in own
        or "" in other
        or (wary and header and all(header) and profiles.is_ordinary(header, warnings))
    ):
        return None
    if not profiles.is_whole:
        if header and profiles.is_nearly_whole:
            slip = profiles.slip()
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
    named = first if header and header[0] and len(first) == 4 else None
    order = payoff_columns(named[:2], named[2:]) if named else [0, 1]
    whose = f", so {whose_payoffs(named[:2], named[2:])}" if named else ""
    warnings.append(f"{READ_AS_LONG}{whose}. {_IF_NOT}")

    def cell(row: Row) -> str:
        return row.cells[2] if len(row.cells) == 3 else f"({'; '.join(row.cells[2 + at] for at in order)})"

    corner = PLAYERS_MARK.join(header[:2]) if header and header[0] else ""
    table = (
        Row(cells[name, other[0]].line, [name, *(cell(cells[name, at]) for at in other)]) for name in own
    )
    return [Row(rows[0].line, [corner, *other]), *table]


def of_many_players(rows: Sequence[Row], delimiter: str, hints: Hints, warnings: list[str]) -> Game | None:
    """Under a header, a column of actions for each of three or more players, and then one of payoffs."""
    if len(rows) < 8 or not 6 <= len(rows[0].cells) <= 2 * limits.PLAYERS + 1:
        return None
    left = int(_has_row_numbers(rows))
    header, body = rows[0].cells[left:], rows[1:]
    count, odd = divmod(len(header), 2)
    if odd or not all(header) or any(map(is_payoff, header)):
        return None
    if any(len(row.cells) != len(rows[0].cells) for row in body):
        return None
    profiles = Profiles([tuple(row.cells[left : left + count]) for row in body])
    if not profiles.is_long_form(header, warnings, f"from line {body[0].line}, each profile needs one row"):
        return None
    limits.require(count * len(body), limits.PAYOFFS, "payoffs")
    players, headings, start = header[:count], header[count:], left + count
    warnings.append(f"{READ_AS_LONG}, so {whose_payoffs(players, headings)}. {_IF_NOT}")
    body = [body[at] for at in profiles.rows_in_table_order()]
    payoffs = _columns(body, start, profiles.shape, delimiter, hints, warnings)
    ordered = [payoffs[at] for at in payoff_columns(players, headings)]
    return Game(labelled_table(ordered, players, profiles.actions), warnings)


def _columns(
    body: Sequence[Row], start: int, shape: Sequence[int], delimiter: str, hints: Hints, warnings: list[str]
) -> list[Tensor]:
    """The payoffs in each column from `start` on."""
    written = [cell for row in body for cell in row.cells[start:]]

    def fault(cause: str, row: int, column: int) -> InputError:
        return InputError(f"line {body[row].line}, column {start + column + 1}: {cause}")

    try:
        parts = read_cells(written, delimiter, "numbers", hints.decimal, warnings)
    except CellError as error:
        raise fault(error.cause, *divmod(written.index(error.cell), len(shape))) from None
    tensors = []
    for column in range(len(shape)):
        try:
            flat = tensor_of([len(body)], [parts[cell][0] for cell in written[column :: len(shape)]])
        except InputError as error:
            raise fault(error.cause, int(error.path[0]) if error.path else 0, column) from None
        tensors.append(Tensor(shape, flat.cells, flat.denominator))
    return tensors

"""A two-player game from a grid of cells, as CSV, TSV and spreadsheets hold it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from cournot.games.core.arrays import tensor_of
from cournot.games.core.game import Game
from cournot.games.explicit.cells import CellError, is_payoff, read_cells
from cournot.games.explicit.matchups import with_diagonal_filled
from cournot.games.explicit.normal import labelled_table
from cournot.games.formats.tables.delimited import Row, delimiters, read_rows, sample_rows
from cournot.games.formats.tables.diagonal import Diagonal, with_diagonal_covered
from cournot.games.formats.tables.hints import Hints
from cournot.games.formats.tables.latex import latex_rows
from cournot.games.formats.tables.layout import PayoffBlock, find_payoffs
from cournot.games.formats.tables.long_form import of_many_players, widened
from cournot.games.formats.tables.margins import with_columns_paired, with_players_in_corner
from cournot.games.formats.tables.markdown import without_markdown
from cournot.games.formats.tables.printouts import literal_rows, with_tabs_if_aligned, without_r_indices
from cournot.games.formats.tables.surroundings import check_gaps, holds_table
from cournot.solver.forms.tensor import Tensor
from cournot.solver.runtime.errors import InputError, quote

_WORD_COMMA_NUMBER = re.compile(r"^[^\W\d]\w*+,-?[0-9]", re.MULTILINE)
"""How a row starts only if commas part its cells."""


def read_delimited(text: str, delimiter: str | None, hints: Hints) -> Game:
    """A table from text. Unless `delimiter` is given, it may also be LaTeX, or what a program printed."""
    if delimiter:
        return read_grid(read_rows(text, delimiter), delimiter, hints)
    warnings: list[str] = []
    if rows := latex_rows(text, hints.labels, warnings):
        return _read_table(rows, ",", hints, warnings, gaps_count=False)
    if rows := literal_rows(text):
        return _read_table(rows, ",", replace(hints, labels=hints.labels or "none"), [], gaps_count=False)
    text = text.replace("│", "|").replace("┃", "|").replace("║", "|")
    return _read_with_any_delimiter(with_tabs_if_aligned(without_r_indices(text)), hints)


def _read_with_any_delimiter(text: str, hints: Hints) -> Game:
    def reading(mark: str) -> Game:
        return read_grid(read_rows(text, mark), mark, hints)

    best, *others = delimiters(text)
    # A mark that is in every label can look as regular as the delimiter, but it sets no number apart.
    while others and best != "," and not _sets_numbers_apart(text, best):
        best, *others = others
    if {",", ";"} <= {best, *others} and best in ",;" and hints.cells != "numbers":
        pair = _semicolon_pair(text)
        if pair and not hints.cells and hints.decimal != "comma" and _reads_with_semicolons(text, hints):
            raise InputError(
                f"this table is ambiguous: commas may part pairs such as {quote(pair)}, or semicolons may "
                'part numbers with a decimal comma; set "delimiter" to "," or ";"'
            )
        if pair and hints.decimal != "comma":
            return reading(",")
    try:
        return reading(best)
    except InputError:
        # Commas inside cells and titles can look more regular than the true delimiter. No other mark can.
        for other in others if best == "," else ():
            if other == " " and _WORD_COMMA_NUMBER.search(text):
                continue
            try:
                return reading(other)
            except InputError:
                continue
        raise


def _sets_numbers_apart(text: str, delimiter: str) -> bool:
    rows = _plain(sample_rows(text, delimiter), delimiter)
    return holds_table(Row(row.line, list(filter(None, row.cells))) for row in rows)


def _plain(rows: Sequence[Row], delimiter: str) -> Sequence[Row]:
    return without_markdown(rows) if delimiter == "|" else rows


def _semicolon_pair(text: str) -> str | None:
    """A cell such as 3;2, if commas part the text into rows of such cells and leave no other semicolon."""
    try:
        rows = read_rows(text, ",")
    except InputError:
        return None
    marked = [row.cells for row in rows if any(";" in cell for cell in row.cells)]
    cells = [cell for row in marked for cell in row if ";" in cell]
    paired = all(cell.count(";") == 1 and is_payoff(cell) and cell[-1] != ";" for cell in cells)
    whole = all(";" in cell or not (at or is_payoff(cell)) for row in marked for at, cell in enumerate(row))
    return cells[0] if cells and paired and whole and max(map(len, marked)) > 1 else None


def _reads_with_semicolons(text: str, hints: Hints) -> bool:
    """Only a bare block of numbers can be read both ways, and not if one of them would be spelt 2,0."""
    rows = read_rows(text, ";")
    if not all(is_payoff(cell) and not cell.endswith(",0") for row in rows for cell in row.cells):
        return False
    try:
        read_grid(rows, ";", hints)
    except InputError:
        return False
    return True


def read_grid(rows: Sequence[Row], delimiter: str, hints: Hints) -> Game:
    """`delimiter` is a hint to the country: where it is the semicolon, the decimal mark is often a comma."""
    return _read_table(_plain(rows, delimiter), delimiter, hints, [], gaps_count=True)


def _read_table(
    rows: Sequence[Row], delimiter: str, hints: Hints, warnings: list[str], *, gaps_count: bool
) -> Game:
    """`gaps_count` is false for a format in which line breaks mean nothing."""
    if not hints.labels and (game := of_many_players(rows, delimiter, hints, warnings)):
        return game
    if not hints.labels and (wide := widened(rows, warnings)):
        rows, hints, gaps_count = wide, replace(hints, labels="both"), False
    elif hints.cells != "numbers" and hints.labels in (None, "both"):
        rows = with_columns_paired(rows, warnings)
    if hints.labels in (None, "both"):
        rows = with_players_in_corner(rows, warnings)
    rows, diagonal = with_diagonal_covered(rows)
    block = find_payoffs(rows, hints.labels, warnings)
    if gaps_count:
        check_gaps(block.body, block.row_names, warnings)
    payoffs = _read_payoffs(block, delimiter, hints, warnings)
    if diagonal:
        payoffs = _fill_diagonal(payoffs, block, diagonal, warnings)
    if not hints.labels and len(payoffs) == 1:
        _warn_of_derived_numbers(payoffs[0], block, warnings)
    if len(rows) == 1:
        warnings.append(
            "This table is a single line. If it had more, `curl -d` joins them: use --data-binary."
        )
    actions = [
        names or [""] * length
        for names, length in zip((block.row_names, block.column_names), payoffs[0].shape, strict=True)
    ]
    zero_sum = len(payoffs) == 1
    return Game(
        labelled_table([payoffs[0], -payoffs[0]] if zero_sum else payoffs, block.players, actions), warnings
    )


def _read_payoffs(block: PayoffBlock, delimiter: str, hints: Hints, warnings: list[str]) -> list[Tensor]:
    """The row player's, and the column player's too if the cells are pairs."""
    shape = len(block.body), len(block.body[0].cells)
    written = [cell for row in block.body for cell in row.cells]

    def fault(cause: str, position: int) -> InputError:
        row, column = divmod(position, shape[1])
        return InputError(f"line {block.body[row].line}, column {block.left + column + 1}: {cause}")

    if len(written) == 1 and not (block.row_names or block.column_names):
        raise fault(f"this holds no game, only {quote(written[0])}", 0)
    try:
        parts = read_cells(written, delimiter, hints.cells, hints.decimal, warnings)
    except CellError as error:
        raise fault(error.cause, written.index(error.cell)) from None
    try:
        players = range(len(parts[written[0]]))
        return [tensor_of(shape, [parts[cell][player] for cell in written]) for player in players]
    except InputError as error:
        row, column = map(int, error.path or (0, 0))
        raise fault(error.cause, row * shape[1] + column) from None


def _fill_diagonal(
    payoffs: list[Tensor], block: PayoffBlock, diagonal: Diagonal, warnings: list[str]
) -> list[Tensor]:
    place = f"line {diagonal.line}, column {diagonal.column + 1}"
    is_whole = (block.body[0].line, block.left, *payoffs[0].shape) == (*diagonal, diagonal.length)
    if not is_whole:
        raise InputError(f"{place}: this cell is empty or holds no number, but every cell needs a payoff")
    names = [[name.casefold() for name in own or ()] for own in (block.row_names, block.column_names)]
    if names[0] != names[1] and set(names[0]) == set(names[1]):
        raise InputError(f"{place}: the diagonal is blank, but the rows and columns are in different orders")
    try:
        return with_diagonal_filled(payoffs, warnings)
    except InputError as error:
        raise InputError(f"{place}: {error.cause}") from None


def _warn_of_derived_numbers(matrix: Tensor, block: PayoffBlock, warnings: list[str]) -> None:
    """Totals and sizes that have no name to tell them by."""
    (height, width), cells = matrix.shape, matrix.cells
    rows = (cells[at * width : (at + 1) * width] for at in range(height))
    columns = (cells[at::width] for at in range(width))
    for names, lines, noun in ((block.column_names, rows, "column"), (block.row_names, columns, "row")):
        totals = all(len(line) > 2 and sum(line[:-1]) == line[-1] for line in lines)
        if totals and not names and min(height, width) > 1 and any(cells):
            warnings.append(
                f"The last {noun} is the sum of the others. It was read as an action, not as totals."
            )
    if height > 2 and block.body[0].cells == [str(height - 1), str(width)] and not block.row_names:
        warnings.append(
            f"Line {block.body[0].line} was read as payoffs. If it is the table's size, remove it."
        )

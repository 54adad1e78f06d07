"""Where the payoffs are among a table's rows: below any title and header, right of any labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from cournot.games.explicit.cells import is_payoff, rough_values
from cournot.games.formats.tables.delimited import Row
from cournot.games.formats.tables.hints import Labels
from cournot.games.formats.tables.margins import PLAYERS_MARK, unmarked, without_summaries
from cournot.games.formats.tables.surroundings import (
    ONE_TABLE,
    REMARK,
    holds_number,
    holds_payoffs,
    leave_out_titles,
    stray,
    without_notes_below,
    without_notes_beside,
)
from cournot.solver.runtime import limits
from cournot.solver.runtime.errors import InputError, quote

_CORNER = re.compile(r"\\| vs\.? ")
_CORNER_WORD = re.compile(
    r"(?:player|strateg|action|payoff|price|bid|quantit|name|index|deck)(?:s|y|ies)?", re.IGNORECASE
)
"""What heads a column of names more often than it names an action."""
_SAMPLE = 200
"""The rows, and the cells of each, that decide a table's width."""


@dataclass(frozen=True)
class PayoffBlock:
    """The rectangle of payoffs in a file, and the names around it."""

    body: list[Row]
    """Rows of equal length, of payoffs alone."""
    left: int
    """The number of columns before them."""
    row_names: list[str] | None
    column_names: list[str] | None
    players: list[str] | None


def find_payoffs(rows: Sequence[Row], labels: Labels | None, warnings: list[str]) -> PayoffBlock:
    rows = without_notes_beside(without_notes_below(rows, warnings), warnings)
    width = _width(rows)
    if not labels:
        rows, width = _without_last_words(rows, width, warnings)
    top = _first_row(rows, width)
    above, body = list(rows[:top]), list(rows[top:])
    margin = min(_blanks(row) for row in body)
    header = _header(above, body, width, margin, labels, warnings)
    if not body:
        raise InputError(f"line {rows[top].line} is a header, but no row of payoffs follows it")
    left = _label_columns(header, body, width, margin, labels, warnings)
    players = unmarked(header[left - 1]).split(PLAYERS_MARK) if header and left else []
    if left > margin and not labels:
        body, width = without_summaries(
            header, body, left, width, strict=len(players) == 2, warnings=warnings
        )
    _require_rectangle(body, left, width)
    _check_labels(header, body, left, warnings)
    return PayoffBlock(
        [Row(row.line, row.cells[left:]) for row in body],
        left,
        [unmarked(_name(row, left)) for row in body] if left > margin else None,
        list(map(unmarked, header[left:])) if header else None,
        players if len(players) == 2 else None,
    )


def _name(row: Row, left: int) -> str:
    return "".join(row.cells[left - 1 : left])


def _blanks(row: Row) -> int:
    return next(at for at, cell in enumerate(row.cells) if cell)


def _width(rows: Sequence[Row]) -> int:
    """The length of the rows with the most payoffs. Squares keep short lines from outvoting full ones."""
    weights: Counter[int] = Counter()
    for row in islice(filter(holds_payoffs, rows), _SAMPLE):
        weights[len(row.cells)] += sum(map(is_payoff, row.cells[-_SAMPLE:])) ** 2
    return max(weights, key=lambda width: (weights[width], width))


def _without_last_words(rows: Sequence[Row], width: int, warnings: list[str]) -> tuple[Sequence[Row], int]:
    """A last column of words holds remarks, or the rows' names if the first column does not."""
    full = [row.cells for row in rows if len(row.cells) == width and holds_payoffs(row)]
    if len(full) < 2 or any(is_payoff(cells[-1]) for cells in full):
        return rows, width
    names = all(is_payoff(cells[0]) for cells in full)
    fate = "taken to name the rows" if names else "left out"
    warnings.append(f"The last column holds words, such as {quote(full[0][-1])}, and was {fate}.")

    def moved(cells: list[str]) -> list[str]:
        if len(cells) < width - 1:
            return cells
        return ["".join(cells[width - 1 :]), *cells[: width - 1]] if names else cells[: width - 1]

    kept = [Row(row.line, moved(row.cells) if len(row.cells) <= width else row.cells) for row in rows]
    return [row for row in kept if any(row.cells)], width - (not names)


def _first_row(rows: Sequence[Row], width: int) -> int:
    """A short row of payoffs just above a full one belongs to the table, and is refused later."""

    def is_row(row: Row) -> bool:
        if len(row.cells) == width or not row.cells[0]:
            return holds_payoffs(row)
        numbers = sum(map(is_payoff, row.cells))
        is_sentence = len(row.cells) - row.cells.count("") > 2 * numbers
        return holds_payoffs(row) and not is_sentence

    top = next((at for at, row in enumerate(rows) if len(row.cells) >= width and is_row(row)), 0)
    while top and is_row(row := rows[top - 1]) and row.line + 1 == rows[top].line and len(row.cells) > 1:
        top -= 1
    return top


def _header(
    above: list[Row], body: list[Row], width: int, margin: int, labels: Labels | None, warnings: list[str]
) -> list[str] | None:
    """The header's cells, one for each column. A header of numbers is taken off the body."""
    row = None
    if labels not in ("rows", "none"):
        row = _heading_above(above, body[0], width, margin, warnings)
        if row is None and _is_header_without_corner(body, width, warnings):
            row = Row(body[0].line, ["", *body.pop(0).cells])
        elif row is None and (labels or _is_numeric_header(body, margin, warnings)):
            row = body.pop(0)
    leave_out_titles([line for line in above if line is not row], row is not None, warnings)
    if row is None:
        return None
    # R and people at a keyboard leave out the corner.
    firsts = [line.cells[0] for line in body]
    named = labels == "both" or not all(map(is_payoff, firsts[:1]))
    cells = list(row.cells)
    if len(cells) == width - 1 and cells[0] and body and (named or _counts_up(firsts, evenly=True)):
        cells.insert(0, "")
        if not named:
            warnings.append("The first column has no heading, so its numbers were taken as names of actions.")
    if not labels and row in above and is_payoff(cells[0]):
        word = next(at for at, cell in enumerate(cells) if not is_payoff(cell))
        raise InputError(
            f"line {row.line}, column {word + 1}: {quote(cells[word])} is not a payoff; if this line "
            'names the actions, set "labels" to "columns" or "both"'
        )
    if len(cells) != width:
        raise InputError(
            f"line {row.line} has {len(row.cells)} headings, but the rows below have {width} cells; "
            "if commas also part the cells, write a pair in brackets, as (3, 2)"
        )
    return cells


def _heading_above(above: list[Row], first: Row, width: int, margin: int, warnings: list[str]) -> Row | None:
    if not above or holds_payoffs(last := above[-1]):
        return None
    numbered_remark = REMARK.match(last.cells[0]) and any(map(is_payoff, last.cells))
    # MATLAB prints "A =", and a factor as "1.0e+03 *".
    if numbered_remark or (len(last.cells) <= 2 and last.cells[-1] in ("=", "*")):
        return None
    filled = len(last.cells) - last.cells.count("")
    labelled = not is_payoff(first.cells[margin])
    if len(last.cells) != width:
        is_title = filled == 1 or last.line + 1 < first.line or REMARK.match(last.cells[0])
        if is_title and not (filled > 1 and labelled and len(last.cells) == width - 1):
            return None
        # A title with a comma in it, above a header of numbers.
        return None if _blanks(first) > margin else last
    if len(above) > 1 and len((before := above[-2]).cells) == width > 2 and before.line + 1 == last.line:
        if last.cells[margin] and not before.cells[margin]:
            raise InputError(f"line {last.line} is under the header, but holds no payoff")
        names = last.cells[margin + 1 :]
        are_units = len(set(names)) < len(names) or all(name.startswith(("(", "[")) for name in names)
        chosen = before if are_units else last
        warnings.append(f"Of two rows of headings, line {chosen.line} was taken to name the columns.")
        return chosen
    return last


def _is_header_without_corner(body: Sequence[Row], width: int, warnings: list[str]) -> bool:
    """A first row of numbers that is one cell short, as pandas and R print a frame with numbers for names."""
    names, firsts = body[0].cells, [row.cells[0] for row in body[1:]]
    if len(names) != width - 1 or not firsts or not all(map(is_payoff, names)):
        return False
    counted = _counts_up(names, evenly=True) and _counts_up(firsts, evenly=True)
    if not (counted or (names == firsts and width > 2) or not any(map(is_payoff, firsts))):
        return False
    warnings.append(f"Line {body[0].line} is one cell short, so its numbers were taken as names of actions.")
    return True


def _is_numeric_header(body: Sequence[Row], margin: int, warnings: list[str]) -> bool:
    line, (corner, *names) = body[0].line, body[0].cells[margin:]
    if names and _CORNER.search(corner):
        return True
    if len(body) == 1 or not names:
        return not corner
    firsts = [_name(row, margin + 1) for row in body[1:]]
    if all(map(str.isdigit, names)) and all(map(_ends_in_pair, body[1:])) and not _is_pair(corner):
        return True
    if not is_payoff(corner) and all(map(is_payoff, firsts)) and all(map(is_payoff, names)):
        # Numbers name the actions of both players, or else the first payoff has gone wrong.
        if names != firsts and not (_rising(names) and (len(firsts) == 1 or _rising(firsts))):
            raise InputError(
                f"line {line}, column {margin + 1}: {quote(corner) if corner else 'an empty cell'} is not a "
                'payoff; if the first row and column name the actions, set "labels" to "both"'
            )
        if names != firsts and not all(_counts_up(own, evenly=True) for own in (names, firsts)):
            warnings.append(
                "The numbers in the first row and the first column were taken as names of actions."
            )
        return True
    if not corner:
        return True
    titled = _CORNER_WORD.fullmatch(corner) or ("/" in corner and not any("/" in first for first in firsts))
    counted = _counts_up([corner, *names]) or ([corner, *names] == ["0", "1"] and len(body) > 2)
    if counted or (not is_payoff(corner) and (titled or _counts_up(names, evenly=True))):
        warnings.append(_may_be_labels(f"Line {line}", "columns" if is_payoff(corner) else "both"))
    return False


def _is_pair(cell: str) -> bool:
    """Beyond doubt, which 3,2 is not."""
    return bool(re.search(r"[0-9](?:;|, |,-)|\(.*,", cell[:100]))


def _ends_in_pair(row: Row) -> bool:
    return _is_pair(row.cells[-1])


def _rising(cells: Sequence[str]) -> bool:
    """Two numbers or more, each above the last."""
    values = rough_values(cells)
    return len(set(values)) == len(values) > 1 and values == sorted(values)


def _label_columns(
    header: list[str] | None,
    body: Sequence[Row],
    width: int,
    margin: int,
    labels: Labels | None,
    warnings: list[str],
) -> int:
    """The number of columns before the payoffs: empty ones, a player's name, and the actions' names."""
    blanks = next((at for at, cell in enumerate(header or ()) if cell), margin)
    if labels:
        left = max(blanks, margin + 1) if labels in ("rows", "both") else margin
    elif blanks > margin:
        left = blanks
        # A player's name stands once, beside all the rows.
        spanned = sum(bool(row.cells[margin]) for row in body) == 1 < len(body)
        if left > margin + 1 and not spanned and any(is_payoff(_name(row, left)) for row in body):
            left = margin + 1
    elif header and (_CORNER.search(header[margin]) or _heads_numbers(header[margin:])):
        left = margin + 1
    else:
        firsts = [_name(row, margin + 1) for row in body]
        texts = sum(not is_payoff(cell) for cell in firsts if cell)
        paired = width > margin + 2 and all(map(str.isdigit, firsts)) and all(map(_ends_in_pair, body))
        # One word among numbers is more likely a payoff that has gone wrong than a column of names.
        left = margin + (width > margin + 1 and (2 * texts > len(firsts) or paired))
        headed = bool(header) and width > margin + 2 and _are_levels(firsts)
        if left == margin and (headed or _counts_up(firsts, evenly=bool(header))):
            warnings.append(_may_be_labels("The first column", "both" if header else "rows"))
    if left >= width:
        raise InputError("this table has labels, but no column of payoffs")
    return left


def _are_levels(cells: Sequence[str]) -> bool:
    """As prices or bids might be. Two numbers rise by chance too often, so two must be round as well."""
    values = rough_values(cells) if _rising(cells) else [0]
    return values[0] > 0 and (len(values) > 2 or not any(value % 5 for value in values))


def _heads_numbers(header: Sequence[str]) -> bool:
    """As in "Bid, 1, 2", where the word cannot name one more action."""
    return len(header) > 1 and not is_payoff(header[0]) and all(map(is_payoff, header[1:]))


def _counts_up(cells: Sequence[str], evenly: bool = False) -> bool:
    """As 0, 1, 2 or 1, 2, 3 do; with `evenly`, also as 1, 2 or 10, 20, 30 do."""
    if len(cells) < 3 - evenly or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
        return False
    step, *others = {int(after) - int(before) for before, after in pairwise(cells)}
    return not others and ((step == 1 and int(cells[0]) <= 1) or (evenly and step > 0 and len(cells) > 2))


def _may_be_labels(subject: str, labels: Labels) -> str:
    return f'{subject} was read as payoffs. If it names the actions, set "labels" to "{labels}".'


def _require_rectangle(body: Sequence[Row], left: int, width: int) -> None:
    limits.require(2 * len(body) * (width - left), limits.PAYOFFS, "payoffs")
    for row in body:
        filled = [at for at, cell in enumerate(row.cells) if cell] if len(row.cells) != width else ()
        if len(filled) == 1 and is_payoff(row.cells[-1]) and len(body) > 1:
            raise stray(row.line, filled[0], row.cells[-1])
        if not any(map(is_payoff, row.cells[left:])):
            raise InputError(f"line {row.line} holds no payoff, only {quote(row.cells[-1])}; {ONE_TABLE}")
        if len(row.cells) != width:
            raise InputError(
                f"line {row.line} has {len(row.cells) - left} payoff(s), but other rows have {width - left}; "
                "every cell needs one, and no cell may be empty"
            )


def _check_labels(header: list[str] | None, body: Sequence[Row], left: int, warnings: list[str]) -> None:
    """Warn of numbers before the payoffs that name nothing, and of names that are missing or repeated."""
    corner = header[:left] if header else []
    names = [_name(row, left) for row in body] if left else []
    if corner and PLAYERS_MARK in corner[-1]:
        corner.pop()
    elif _ends_in_pair(body[0]):
        for name in filter(is_payoff, filter(_is_pair, [*(header or [])[-1:], *names[:1]])):
            warnings.append(f"{quote(name)} was taken for the name of an action, not for a pair of payoffs.")
    unused = [*corner, *(cell for row in body for cell in row.cells[: max(left - 1, 0)])]
    if cell := next(filter(holds_number, unused), None):
        warnings.append(f"{quote(cell)} is beside the names of the actions, and was left out.")
    if any(names) and not all(names):
        warnings.append(
            f"Line {body[names.index('')].line} has no name, unlike other rows, and was read as an action."
        )
    elif len(names) > 1 and len(set(names)) == 1 and names[0]:
        warnings.append(
            f"Every row is named {quote(names[0])}. If a number is part of each name, quote the names."
        )
    else:
        _warn_of_repeats(names, "rows", warnings)
    _warn_of_repeats(header[left:] if header else [], "columns", warnings)


def _warn_of_repeats(names: Sequence[str], noun: str, warnings: list[str]) -> None:
    """Names come twice where each player's payoffs have rows or columns of their own."""
    for name, times in Counter(filter(None, names)).most_common(1):
        if times > 1:
            warnings.append(
                f"{times:,} {noun} are named {quote(name)}, and were read as different actions. If they hold "
                "the two players' payoffs, write a pair such as (3, 2) in each cell."
            )

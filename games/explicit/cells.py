"""What the cells of a payoff table mean: one number each or a pair, and what their commas stand for.

One cell cannot tell, since 3,2 is a pair and also 3.2. The whole table usually can.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from cournot.games.core.numbers import read_number
from cournot.solver.runtime.errors import InputError, quote

Cells = Literal["numbers", "pairs"]
Point = Literal["point", "comma"]

_TO_ASCII = str.maketrans(
    {
        **dict.fromkeys("−–‐‑﹣", "-"),
        **dict.fromkeys("\xa0\u2009\u202f\u3000", " "),
        **dict.fromkeys("\u200b\u200e\u200f"),
        **{chr(0xFEE0 + ord(mark)): mark for mark in "0123456789+-.,;/%()"},
        **{sign: f" {text}" for sign, text in zip("½⅓⅔¼¾", ("1/2", "1/3", "2/3", "1/4", "3/4"), strict=True)},
        "⁄": "/",
    }
)
_CURRENCY = re.compile(r"(?<![0-9$€£¥])[$€£¥]++|[$€£¥]++(?![0-9])")
"""A sign between two digits stays, so that 3€50 is not taken for 350."""
_STARS = re.compile(r"(?:^|(?<=[,;(])|(?<=[,;] ))\*++(?=[-+(0-9])|(?<=[0-9)])\*++(?= ?[,;)]|$)")
_NUMERIC = re.compile(r"[-+.(\[ ]*+[0-9](?:[-+0-9.,;|/:%()\[\] '’$€£¥]|[eE](?=[-+0-9]))*+")
_MONTH = r"(?:jan|feb|mar|mär|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|abr|ago|dic|fév|avr|jui)"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-/. ]{{1,2}}{_MONTH}[a-z]?\.?(?:[-/. ][0-9]{{2,4}})?|{_MONTH}[-/. ][0-9]{{1,4}}"
    r"|[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}(?:[ T][0-9:]+)?|0[1-9]/[0-9]{2}|[0-9]{1,2}月[0-9]{1,2}日"
    r"|[0-9]{1,2}([-/.])[0-9]{1,2}\2[0-9]{2,4}(?: [0-9:]+)?",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(r"#[A-Z/0]+[!?]|#N/A|#{3,}|[-+]?(?i:nan|n/a|inf|infinity)")
_PLAIN = re.compile(r"-?[0-9]++(?:\.[0-9]++)?")
_DECIMAL_COMMA = re.compile(
    r"[-+]?(?:[0-9]++|[0-9]{1,3}(?:[. '’][0-9]{3})++),[0-9]++(?:[eE][-+]?[0-9]+)? ?%?"
)
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{3}})++(?:[{decimal}][0-9]++)? ?%?")
    for mark, decimal in ((",", "."), (".", ","), (" '’", ".,"))
}
_SPACED = re.compile(r"-?[1-9][0-9]{0,2} [0-9]{3}")
"""One number, or two. Spreadsheets group digits with a no-break space instead."""
_SLASHED = re.compile(r"-?[0-9]+ ?/ ?-?[0-9]+")
_NO_FRACTION = re.compile(r".*/ ?(?:1|-.*)|([0-9]+) ?/ ?\1")
"""Some books write a pair as 3/1, which nobody writes for a fraction."""
_MIXED = re.compile(r"(-?) ?([0-9]{1,30}) +([0-9]{1,30})/([0-9]{1,30})")
_IN_BRACKETS = re.compile(r"\( ?([0-9][0-9.,]*+%?) ?\)")


class CellError(InputError):
    """A fault in the first cell that holds `cell`."""

    def __init__(self, cause: str, cell: str) -> None:
        super().__init__(cause)
        self.cell = cell


def is_payoff(cell: str) -> bool:
    """Whether a cell is meant as a payoff, even one that has gone wrong, and so is no heading."""
    return bool(_NUMERIC.fullmatch(_normalised(cell)) or is_date(cell) or _NO_VALUE.fullmatch(cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def rough_values(cells: Iterable[str]) -> list[Fraction]:
    """The cells' values, near enough to tell a table's layout by. Empty unless each is one number."""
    try:
        return [read_number(_normalised(cell).replace(",", ".")) for cell in cells]
    except InputError:
        return []


def _normalised(cell: str) -> str:
    """In ASCII, without currency signs, and without the bold type or the stars that mark best replies."""
    if cell.isascii() and "$" not in cell and "*" not in cell:
        return cell
    text = _STARS.sub("", _CURRENCY.sub("", cell.translate(_TO_ASCII))).strip()
    return "0" if text == "-" and re.search("[$€£¥]", cell) else text  # Excel's accounting format.


def read_cells(
    written: Iterable[str], delimiter: str, cells: Cells | None, decimal: Point | None, warnings: list[str]
) -> dict[str, list[str]]:
    """For each distinct cell, its one or two numbers as `read_number` takes them."""
    typed = {cell: _normalised(cell) for cell in dict.fromkeys(written)}
    unusual = [cell for cell, text in typed.items() if not _PLAIN.fullmatch(text)]
    for cell in unusual:
        _require_payoff(cell)
    if (cells or _numbers_or_pairs(typed, unusual, delimiter, decimal, warnings)) == "pairs":
        parts = {cell: _pair(cell, text) for cell, text in typed.items()}
    else:
        parts = {cell: [text] for cell, text in typed.items()}
        if bracketed := {cell: found for cell in unusual if (found := _IN_BRACKETS.fullmatch(typed[cell]))}:
            warnings.append(
                f"A number in brackets, such as {quote(next(iter(bracketed)))}, was read as negative."
            )
            parts |= {cell: ["-" + found[1]] for cell, found in bracketed.items()}
    decimal = decimal or _point_or_comma(parts, delimiter, warnings)
    slashed = len(unusual) == len(typed) > 1 and all(map(_SLASHED.fullmatch, typed.values()))
    if not cells and slashed and (odd := next(filter(_NO_FRACTION.fullmatch, typed.values()), None)):
        warnings.append(f'Cells such as {quote(odd)} were read as fractions. Write a pair as "(3, 2)".')
    if spaced := next((cell for cell in unusual if _SPACED.fullmatch(cell)), None):
        warnings.append(f"The space in {quote(spaced)} was read as a thousands separator.")
    for cell in unusual if decimal == "point" else parts:
        parts[cell] = [_standard(cell, part, decimal) for part in parts[cell]]
    return parts


def _require_payoff(cell: str) -> None:
    if not cell:
        raise CellError("this cell is empty, but every cell needs a payoff", cell)
    if is_date(cell):
        raise CellError(
            f"{quote(cell)} is a date, not a payoff; a spreadsheet turns a fraction such as 1/2 into one, so "
            "format the cells as text and type it again",
            cell,
        )
    if cell.startswith("#") and _NO_VALUE.fullmatch(cell):
        raise CellError(f"{quote(cell)} is a spreadsheet's error, not a payoff", cell)
    if cell in ("...", "…"):
        raise CellError("this table was printed with some payoffs left out; save it as CSV instead", cell)
    if not is_payoff(cell):
        raise CellError(f'{quote(cell)} is not a payoff; write one such as 3, -0.25, 9/11 or "(3, 2)"', cell)


def _one_number(text: str) -> bool:
    """Whether it could be, under some country's conventions."""
    if bracketed := _IN_BRACKETS.fullmatch(text):
        return not _DECIMAL_COMMA.fullmatch(bracketed[1]) or bool(_GROUPED[","].fullmatch(bracketed[1]))
    if not re.search(r"[,;|(\[]", text):
        return True
    return bool(_DECIMAL_COMMA.fullmatch(text) or _GROUPED[","].fullmatch(text))


def _numbers_or_pairs(
    typed: dict[str, str], unusual: Sequence[str], delimiter: str, decimal: Point | None, warnings: list[str]
) -> Cells:
    if not all(_one_number(typed[cell]) for cell in unusual):
        return "pairs"
    commas = [typed[cell] for cell in unusual if "," in typed[cell]]
    if not commas or decimal == "comma":
        return "numbers"
    if len(commas) == len(typed) and (reason := _why_not_pairs(commas, delimiter)):
        warnings.append(
            f"Cells such as {quote(commas[0])} were read as numbers with a decimal comma, since as pairs "
            f'they would give one player {reason}. If they are pairs, set "cells" to "pairs".'
        )
        return "numbers"
    # No spreadsheet writes 5,0 beside a plain 5, and nobody writes the pair (1, 05).
    zeros = any(text.endswith(",0") for text in commas)
    decimals = any(re.search(r",0[0-9]|^-0,|^[^%]*%$", text) for text in commas)
    if len(commas) < len(typed):
        if zeros and 2 * len(commas) > len(typed):
            return "pairs"
        plain = [text for text in typed.values() if "," not in text]
        if not decimals and _may_be_pairs(commas, plain, delimiter):
            warnings.append(
                f"Cells such as {quote(commas[0])} were read as numbers with a decimal comma, in a zero-sum "
                f"game, since {quote(plain[0])} is no pair. If it has lost its comma, mend it; if not, set "
                '"cells" to "numbers".'
            )
        return "numbers"
    if decimals:
        return "numbers"
    sample = commas[0]
    if all(map(_GROUPED[","].fullmatch, commas)) or (delimiter == ";" and not zeros):
        raise CellError(
            f"{quote(sample)} is ambiguous: every cell could be a pair of payoffs, or one number with a "
            'decimal or thousands comma; write pairs as "(3, 2)", or set "cells" to "pairs" or "numbers"',
            next(iter(typed)),
        )
    if delimiter in ";\t" or (delimiter == " " and not zeros):
        warnings.append(
            f"Cells such as {quote(sample)} were read as pairs of payoffs. If they are numbers with a "
            'decimal comma, set "cells" to "numbers".'
        )
    return "pairs"


def _why_not_pairs(cells: Sequence[str], delimiter: str) -> str | None:
    """Read as pairs, numbers with a decimal comma give one of the players payoffs that nobody means."""
    if len(cells) < 2 or not all(map(_DECIMAL_COMMA.fullmatch, cells)):
        return None
    firsts, seconds = ({cell.split(",")[player] for cell in cells} for player in (0, 1))
    if firsts <= {"0", "-0"} or not any(second.strip("0") for second in seconds):
        return "only zeros"
    if delimiter == ";" and seconds == {"0", "5"} and not firsts <= seconds:
        return "only 0 and 5"
    return None


def _may_be_pairs(commas: Sequence[str], plain: Sequence[str], delimiter: str) -> bool:
    """Whether distinct cells with and without a comma look like pairs of which some were mistyped."""
    if all(map(_GROUPED[","].fullmatch, commas)):
        return False
    written = set(commas)
    mirrored = all(",".join(reversed(text.split(","))) in written for text in commas)
    run_together = all(re.fullmatch(r"-?[0-9]-?[0-9]+", text) for text in plain)
    # Between semicolons, decimal commas are the rule.
    most = len(commas) > len(plain) and delimiter != ";"
    return most or mirrored or (run_together and len(commas) >= len(plain))


def _pair(cell: str, text: str) -> list[str]:
    bracketed = text[:1] + text[-1:] in ("()", "[]")
    inner = text[1:-1].strip() if bracketed else text
    marks = [";", "|", ", ", ",", *([" "] if bracketed else [])]
    parts = [part.strip() for part in inner.split(next((mark for mark in marks if mark in inner), ","))]
    if len(parts) == 1:
        raise CellError(
            f"{quote(cell)} is one payoff, but the other cells hold a pair, one for each player", cell
        )
    if len(parts) > 2:
        raise CellError(
            f'{quote(cell)} is not a pair of payoffs; write one as "(3, 2)" or "3,5; 2". For more players, '
            "give each profile a row, with a column for each player's action and then for each payoff",
            cell,
        )
    return parts


def _point_or_comma(parts: dict[str, list[str]], delimiter: str, warnings: list[str]) -> Point:
    """A number such as 1,200 or 1.200 goes the way of any that can be read only one way."""
    commas = {part: cell for cell, own in parts.items() for part in own if "," in part}
    if not commas and delimiter != ";":
        return "point"
    points = [part for own in parts.values() for part in own if "." in part]
    grouped = _GROUPED["."].fullmatch
    if not commas:
        if points and all(map(grouped, points)):
            if any(part.count(".") > 1 for part in points):
                return "comma"
            warnings.append(_assumed("point", points[0], "a decimal point", "comma"))
        return "point"
    sample = next((part for part in commas if not _GROUPED[","].fullmatch(part)), None)
    if sample is None:
        sample = next(iter(commas))
        if any(part.count(",") > 1 for part in commas) or not all(map(grouped, points)):
            return "point"
        if delimiter == ",":
            warnings.append(_assumed("comma", sample, "a thousands separator", "comma"))
            return "point"
        if delimiter != ";":
            cause = (
                f'{quote(sample)} is ambiguous; set "decimal" to "comma", or to "point" if it is thousands'
            )
            raise CellError(cause, commas[sample])
        warnings.append(_assumed("comma", sample, "a decimal comma", "point"))
    elif delimiter == "," and len(parts[commas[sample]]) == 1:
        warnings.append(
            f"The comma in {quote(sample)} was read as a decimal one, since other cells are no pairs."
        )
    return "comma"


def _assumed(mark: str, sample: str, reading: str, other: Point) -> str:
    return f'The {mark} in {quote(sample)} was read as {reading}. If it is not, set "decimal" to "{other}".'


def _standard(cell: str, text: str, decimal: Point) -> str:
    if mixed := _MIXED.fullmatch(text):
        whole, above, below = map(int, mixed.groups()[1:])
        return f"{mixed[1]}{whole * below + above}/{below}"
    for marks in (",", " '’") if decimal == "point" else (".", " '’"):
        if _GROUPED[marks].fullmatch(text):
            text = re.sub(f"[{marks}]", "", text)
    if decimal == "comma" and "." in text:
        raise CellError(
            f"{quote(cell)} has a decimal point, but this table's decimal mark is the comma", cell
        )
    return (text.replace(",", ".") if decimal == "comma" else text).replace("- ", "-")

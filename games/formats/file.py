"""Games given as the content of a file."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator

from cournot.games.core.game import Game, Spec
from cournot.games.core.model import Label, slug
from cournot.games.explicit.cells import Cells, Point
from cournot.games.explicit.rounding import Places, settled
from cournot.games.formats.detection import NAMES, FileFormat, is_spec, marked_format, unfenced
from cournot.games.formats.foreign import refuse_foreign, refuse_foreign_workbook
from cournot.games.formats.solvers.recognition import Guess, guess_format
from cournot.games.formats.tables.hints import Hints, Labels
from cournot.solver.forms.table import Table
from cournot.solver.runtime.errors import InputError, quote, unknown

_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
_TABLE_KEYS = ("delimiter", "cells", "decimal", "labels")


def _read_delimiter(value: object) -> str:
    if not isinstance(value, str) or (value not in _DELIMITERS.values() and slug(value) not in _DELIMITERS):
        raise InputError(unknown("delimiter", value, _DELIMITERS))
    return _DELIMITERS.get(slug(value), value)


class File(Spec):
    """The content of a CSV, TSV or Excel table, or of a file from Gambit, lrsnash, GameTracer or GAMUT."""

    kind: Literal["file"] = "file"
    text: str | None = None
    """The content of the file. Its format is detected automatically."""
    xlsx: str | None = None
    """In place of text: an Excel workbook, in base64."""
    sheet: Label | None = None
    """By default the workbook's first sheet that holds numbers."""
    delimiter: Annotated[str, BeforeValidator(_read_delimiter)] | None = None
    """The separator between cells: comma, semicolon, tab, bar or space, given by name or as the character."""
    cells: Cells | None = None
    """Whether each cell is one number, in a zero-sum game, or a pair."""
    decimal: Point | None = None
    """The decimal mark."""
    labels: Labels | None = None
    """Which players' actions are named in the table's headers."""
    file_format: FileFormat | None = None
    """The format of the text, for when it cannot be detected."""
    round: Places | None = None
    """Round a table's payoffs to this many decimal places, so that floating-point error breaks no ties."""

    examples = (
        {"kind": "file", "text": ',Opera,Football\nOpera,"3,2","0,0"\nFootball,"0,0","2,3"\n'},
        {"kind": "file", "text": 'NFG 1 R "Pennies" { "Even" "Odd" } { 2 2 }\n1 -1 -1 1 -1 1 1 -1\n'},
    )

    def build(self) -> Game:
        game = self._as_written()
        if not isinstance(game.form, Table):
            self._refuse("a tree", "round")
            return game
        warnings = list(game.warnings)
        return Game(settled(game.form, self.round, warnings), warnings)

    def varied(self, settings: Mapping[str, Any]) -> Self:
        for key in settings:
            if not self.key_for(whole := key.partition(".")[0]):
                mend = "To vary a file's payoff, convert it to JSON first"
                raise InputError(f"{unknown('key', whole, self.keys())}. {mend}")
        return super().varied(settings)

    def _as_written(self) -> Game:
        if (self.text is None) == (self.xlsx is None):
            raise InputError('give one of "text", the content of a file, and "xlsx", a workbook in base64')
        if self.text is None:
            return self._read_workbook()
        self._refuse("text", "sheet")
        text = unfenced(self.text)
        if stated := self.file_format or marked_format(text):
            return self._read(stated, text)
        refuse_foreign(text)
        if is_spec(text):
            raise InputError("this is a spec in JSON or YAML; send it as the game itself", "text")
        is_table = any(getattr(self, key) is not None for key in _TABLE_KEYS)
        return self._read("table", text) if is_table else self._read_guess(guess_format(text), text)

    def _read(self, file_format: FileFormat, text: str) -> Game:
        if file_format != "table":
            from cournot.games.formats.readers import read_format

            self._refuse(NAMES[file_format], *_TABLE_KEYS)
            return read_format(file_format, text)
        from cournot.games.formats.solvers.gamut import without_gamut_header
        from cournot.games.formats.tables.grid import read_delimited

        hints = Hints(self.cells, self.decimal, self.labels)
        return read_delimited(without_gamut_header(text), self.delimiter, hints)

    def _read_guess(self, guess: Guess, text: str) -> Game:
        """Errors and doubts say what the file was taken for, and how to state its format."""
        name = NAMES[guess.format]
        try:
            game = self._read(guess.format, text)
        except InputError as error:
            if guess.format == "table":
                raise
            raise InputError(
                f'{error.cause}. It starts as {name} does; if it is not, set "file_format"'
            ) from None
        if guess.rival is None:
            return game
        doubt = (
            f'This was read as {name}. If it is {NAMES[guess.rival]}, set "file_format" to "{guess.rival}".'
        )
        return Game(game.form, [doubt, *game.warnings])

    def _read_workbook(self) -> Game:
        from cournot.games.formats.tables.grid import read_grid
        from cournot.games.formats.tables.workbook import read_workbook

        self._refuse("a workbook", "delimiter", "file_format")
        try:
            raw = base64.b64decode(self.xlsx or "")
        except ValueError:
            raise InputError("expected the bytes of a workbook, in base64", "xlsx") from None
        refuse_foreign_workbook(raw)
        rows, notes = read_workbook(raw, self.sheet)
        try:
            game = read_grid(rows, ",", Hints(self.cells, self.decimal, self.labels))
        except InputError as error:
            if not notes:
                raise
            raise InputError(f"{error.cause}. {' '.join(notes).removesuffix('.')}", *error.path) from None
        return Game(game.form, [*notes, *game.warnings])

    def _refuse(self, source: str, *keys: str) -> None:
        for key in keys:
            if getattr(self, key) is not None:
                raise InputError(f"{quote(key)} has no meaning for {source}", key)

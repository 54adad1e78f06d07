"""From whatever a user hands over (bytes, a path, arrays) to a request or a spec in JSON's shapes."""

from __future__ import annotations

import base64
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from types import FunctionType
from typing import Any

from cournot.api.core.bodies import with_options
from cournot.api.core.fields import read_fields
from cournot.games.core.game import Spec
from cournot.games.core.registry import KINDS, find_kind
from cournot.games.formats.detection import (
    ZIP,
    file_text,
    format_by_name,
    is_json,
    is_rules,
    is_spec,
    unfenced,
)
from cournot.games.formats.foreign import refuse_foreign_workbook
from cournot.games.formats.specs.json_text import read_json
from cournot.solver.runtime.errors import InputError, printable, quote, unknown


def read_body(raw: bytes, content_type: str = "", name: str = "") -> Any:
    """A request or a bare spec, from an HTTP body or a file. Only the ending of the file's name is used."""
    if content_type.lower().startswith("multipart/"):
        from cournot.api.core.uploads import read_upload

        if upload := read_upload(raw, content_type):
            body = read_body(upload.content, name=upload.file_name)
            return with_options(body, read_fields(upload.fields)) if upload.fields else body
    if raw.startswith(ZIP):
        return {"kind": "file", "xlsx": base64.b64encode(raw).decode()}
    return _read_text(file_text(raw), name)


def _read_text(written: str, name: str = "") -> Any:
    text = unfenced(written)
    if not text or text.isspace():
        raise InputError("the input is empty; expected JSON, YAML, a Gambit file or a table of payoffs")
    if is_rules(text) or name.lower().endswith(".py"):
        return {"kind": "rules", "text": text}
    if is_spec(text):
        return read_data(text)
    if len(text) < 100 and find_kind(kind := text.strip().strip('"')):
        return {"kind": kind}
    if file_format := format_by_name(name, text):
        return {"kind": "file", "text": text, "file_format": file_format}
    return {"kind": "file", "text": text}


def read_data(text: str) -> Any:
    """JSON or YAML."""
    text = unfenced(text)
    if is_json(text):
        return read_json(text)
    from cournot.games.formats.specs.yaml_text import read_yaml

    return read_yaml(text)


def read_chart(raw: bytes, numeric: bool = True) -> str:
    """A file of a policy or of counts, as text. A workbook gives the sheet that holds them, as CSV."""
    if not raw.startswith(ZIP):
        return unfenced(file_text(raw))
    from cournot.games.formats.tables.delimited import write_rows
    from cournot.games.formats.tables.workbook import read_workbook

    refuse_foreign_workbook(raw)
    rows, doubts = read_workbook(raw, None, numeric)
    if doubts:
        raise InputError(
            "this workbook has several sheets of data, or unsaved formulas; save the one sheet as CSV"
        )
    cells = dict(rows)
    return write_rows(cells.get(line, ()) for line in range(1, rows[-1].line + 1))


def read_bytes(source: str | os.PathLike[str]) -> bytes:
    """A file's content, or standard input's for "-"."""
    try:
        return sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot read {printable(os.fspath(source))[:300]}: {cause.lower()}") from None


def is_same_file(name: str, output: Path) -> bool:
    """Whether writing `output` would overwrite this source, which may be "-"."""
    try:
        return output.is_file() and os.path.samestat(os.stat(0 if name == "-" else name), output.stat())  # noqa: PTH116
    except (OSError, ValueError):
        return False


def read_source(source: str | os.PathLike[str]) -> Any:
    """A request or a bare spec, from a kind's name, a path or "-". Only local callers may name a path."""
    if isinstance(source, str) and source != "-" and not os.path.isfile(source):  # noqa: PTH113
        if find_kind(source):
            return {"kind": source}
        if not any(mark in source for mark in "./\\"):
            raise InputError("there is no such file, and this is an " + unknown("kind", source, KINDS))
    return read_body(read_bytes(source), name=os.fspath(source))


def read_object(game: Any) -> Any:
    """A request or a bare spec, from anything that the Python functions take as a game."""
    if isinstance(game, Spec | FunctionType):
        return {"game": game}
    if isinstance(game, Mapping):
        return game
    if isinstance(game, bytes):
        return read_body(game)
    if isinstance(game, str) and ("\n" in game or (game.startswith("{") and not os.path.isfile(game))):  # noqa: PTH113
        return _read_text(game)
    if isinstance(game, str | os.PathLike):
        return read_source(game)
    if hasattr(game, "payoff_matrices"):
        game = tuple(game.payoff_matrices)
    if isinstance(game, tuple):
        return {"kind": "normal", "payoffs": game}
    if isinstance(game, list) or hasattr(game, "__array__"):
        return {"kind": "normal", "matrix": game}
    raise InputError(
        f"expected a spec, a function, a path, an array, a tuple of them or a nashpy.Game, not {quote(game)}"
    )

"""What `cournot batch` is given (JSON Lines, game files, a grid), written out as one file of lines."""

from __future__ import annotations

import hashlib
import io
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from cournot.api.batch.files import file_names, holds_lines, open_source, read_game
from cournot.api.batch.lines import Line, Outcome, opens_a_list, split_lines
from cournot.api.core import tagged_json
from cournot.api.core.bodies import as_request, is_option, key_in, overridden, with_settings
from cournot.api.core.encoding import to_json
from cournot.api.core.inputs import read_bytes
from cournot.api.core.problems import problem_of
from cournot.api.core.ranges import read_values
from cournot.api.verbs.registry import VERBS
from cournot.games.core.model import slug
from cournot.games.core.overrides import grid_points
from cournot.games.core.registry import find_kind
from cournot.games.explicit.extensive import varied_tree
from cournot.games.formats.decoding import decode
from cournot.games.formats.specs.json_text import read_json
from cournot.solver.runtime.errors import InputError, quote


@dataclass
class Requests:
    """Lines in a seekable file. A game file that could not be read has a stand-in there, and its
    record here, so that it fails alone and in its place.
    """

    file: IO[bytes]
    total: int = 0
    unreadable: dict[int, bytes] = field(default_factory=dict)
    grid: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    def add(self, line: bytes) -> None:
        self.file.write(line + b"\n")
        self.total += 1

    def add_failure(self, label: str, error: InputError) -> None:
        outcome = Outcome(self.total, to_json(label).encode(), True, problem_of(error).encode())
        self.unreadable[self.total] = outcome.record()
        self.add(b"{}")

    def digest(self) -> str:
        self.file.seek(0)
        digest = hashlib.sha256()
        while block := self.file.read(2**20):
            digest.update(block)
        return digest.hexdigest()


def gather(
    sources: Sequence[str],
    output: Path | None,
    changes: Mapping[str, Any],
    grid: Mapping[str, Any],
    verb: object,
    file: IO[bytes],
) -> Requests:
    """`changes` are applied to each game file. Among several files, one that cannot be read fails alone."""
    requests, names = Requests(file), file_names(sources, output)
    alone = names == list(sources[:1])
    if grid and not alone:
        raise InputError("--vary takes one game")
    for name in names:
        of_lines = not grid and holds_lines(name)
        if of_lines and changes:
            raise InputError("--set changes game files, not JSON Lines")
        try:
            if of_lines:
                with nullcontext(sys.stdin.buffer) if name == "-" else open_source(name) as lines:
                    _add_lines(requests, lines, None if alone else name)
            else:
                request = with_settings(as_request(read_game(name), ["vary"]), changes)
                _add_game(requests, name, request, grid, verb, alone)
        except InputError as error:
            if alone:
                raise
            requests.add_failure(name, error)
    if not requests.total:
        raise InputError("the batch is empty")
    return requests


def _add_lines(requests: Requests, source: IO[bytes], name: str | None) -> None:
    """A line with no id goes by its number in its own file, after the file's `name` if there are several."""
    if not source.seekable():
        source, piped = io.BytesIO(), source
        shutil.copyfileobj(piped, source)
    last = 0
    for line in split_lines(source):
        if opens_a_list(line):
            source.seek(0)
            for request in read_json(decode(source.read())):
                requests.add(tagged_json.write_request(request))
            return
        if name is None:
            # Blank lines are kept, so that a line's number is the one that it has in its file.
            requests.add(b"\n" * (line.number - last - 1) + line.text)
            last = line.number
        else:
            _add_labelled(requests, line, f"{name}:{line.number}")


def _add_labelled(requests: Requests, line: Line, label: str) -> None:
    try:
        text = decode(line.text).strip()
        request = read_json(text, line.number)
        if not (isinstance(request, Mapping) and request):
            raise InputError(f"expected a game or a request, not {quote(request)}")
    except InputError as error:
        requests.add_failure(label, error)
    else:
        requests.add(line.text if key_in(request, "id") else _with_id(label, text))


def _with_id(label: str, text: str) -> bytes:
    return f'{{"id":{to_json(label)},{text[1:]}'.encode()


def _line(name: str, request: Mapping[str, Any]) -> bytes:
    try:
        return tagged_json.write_request({"id": name, **request})
    except InputError:
        if set(request) != {"game"}:
            raise
        # Too deep for the JSON writer. A raw line break in JSON is only ever white space.
        return _with_id(name, decode(read_bytes(name)).replace("\r", " ").replace("\n", " ").strip())


def _add_game(
    requests: Requests,
    name: str,
    request: dict[str, Any],
    grid: Mapping[str, Any],
    verb: object,
    alone: bool,
) -> None:
    """A request's own "vary" is a grid too, unless it is a sweep. A grid may vary options as well."""
    verb = slug(str(request.get("verb", verb)))
    own = {} if verb == "sweep" else request.pop("vary", {})
    if not isinstance(own, Mapping):
        raise InputError(f"expected an object with the values of each key, not {quote(own)}", "vary")
    lists: dict[str, Any] = {key: read_values(values) for key, values in {**own, **grid}.items()}
    for key, values in lists.items():
        if not isinstance(values, list) or not values:
            raise InputError(f"expected a list of values, not {quote(values)}", "vary", key)
    if not lists:
        requests.add(_line(name, request))
        return
    if alone:
        requests.grid = lists
    options = [
        key for key in lists if verb in VERBS and is_option(key, request["game"], verb, VERBS[verb].request)
    ]
    for setting in grid_points(lists):
        label = ",".join(f"{key}={setting_text(value)}" for key, value in setting.items())
        chosen = {key: setting.pop(key) for key in options}
        point = overridden(with_settings(request, setting), chosen)
        if isinstance(game := request["game"], dict) and find_kind(game.get("kind")) == "extensive":
            with suppress(InputError):  # The line will fail alone, when its chances are read.
                point["game"] = varied_tree(game, setting)
        requests.add(tagged_json.write_request({**point, "id": label if alone else f"{name}:{label}"}))


def setting_text(value: object) -> str:
    return tagged_json.write_request(value).decode().strip('"')

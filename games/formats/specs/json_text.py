"""JSON with decimals kept as written, any depth of nesting, and no key lost to a repeat.

Python's own parser reads nearly everything. It recurses, so a deep tree goes to ijson, which does not.
"""

from __future__ import annotations

import json
import re
from decimal import Decimal, InvalidOperation
from itertools import islice
from typing import Any

from cournot.solver.runtime import control, limits
from cournot.solver.runtime.collector import collector_paused
from cournot.solver.runtime.errors import InputError, quote

_DEEPEST = 2 * limits.DEPTH + 10
"""Each move of a nested tree opens two objects."""

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s,:"\[\]{}]++|[^\s,:]')
"""The text of one of ijson's events, which do not say where they are."""
_VAST = re.compile(rf"-?[0-9]{{{limits.DIGITS}}}|[-0-9.]++[eE][-+]?[0-9]{{4}}")
_SLIPS = (
    (r"[(']", "JSON has square brackets for tuples, and double quotation marks for text"),
    (r"[“”„‘’]", 'this quotation mark is curly, and JSON needs the straight one, "'),
    (r"[−–]", "this dash is not the keyboard's minus sign, -"),
    (r"#|/[/*]", "JSON has no comments, though YAML does"),
    (r"/", 'a fraction goes in quotation marks, as in "1/3"'),
    (r"-?\.[0-9]", "a decimal needs a digit before its point"),
    (r"\\", "a backslash in a name is written twice"),
    (r"(?:,\s*)?[\]}]", "is a comma left over before this bracket, or is it the wrong bracket?"),
)
"""What may stand at the place of a fault, and the advice for it."""


@collector_paused()
def read_json(text: str, first_line: int = 1) -> Any:
    """`first_line` is the number of the text's first line in its file, for error messages."""
    try:
        try:
            return _DECODER.decode(text)
        except json.JSONDecodeError:
            raise
        except (RecursionError, ValueError, InvalidOperation):
            # Too deep for the C parser, or a fault whose place it does not give.
            return _read_deep(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if error.pos >= len(text.rstrip()):
            cause = "the text ends too early; is a closing bracket missing?"
        elif advice := next(
            (advice for slip, advice in _SLIPS if re.compile(slip).match(text, error.pos)), ""
        ):
            cause += f"; {advice}"
        place = f"line {error.lineno + first_line - 1}, column {error.colno}"
        raise InputError(f"invalid JSON at {place}: {cause[0].lower()}{cause[1:]}") from None


def read_loosely(text: str) -> Any:
    """A value from a command line or a query string: JSON if it is JSON, else the text itself."""
    try:
        return read_json(text)
    except InputError:
        if text.lstrip().startswith(("{", "[")):
            raise
        return text


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) != len(pairs):
        raise ValueError
    return result


_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_without_repeats)


def _read_deep(text: str) -> Any:
    # ijson's C backend alters lone surrogates, and fails internally on a very long integer.
    from ijson import JSONError
    from ijson.backends.python import basic_parse

    document: list[Any] = []
    unclosed: list[Any] = [document]
    events, key, cause = 0, "", ""
    try:
        for event, value in basic_parse(text.encode(errors="backslashreplace")):
            parent = unclosed[-1]
            if event == "map_key":
                if (key := value) in parent:
                    cause = f"the key {quote(key)} is repeated, so one of its values would be lost"
                    break
            elif event in ("end_map", "end_array"):
                unclosed.pop()
            else:
                if event in ("start_map", "start_array"):
                    control.checkpoint()
                    unclosed.append(value := {} if event == "start_map" else [])
                    if len(unclosed) > _DEEPEST:
                        cause = f"nested too deep: the limit is a tree of {limits.DEPTH:,} moves"
                        break
                if isinstance(parent, dict):
                    parent[key] = value
                else:
                    parent.append(value)
            events += 1
        else:
            return document[0]
    except (JSONError, ValueError):
        pass
    raise _fault(text, events, cause)


def _fault(text: str, position: int, cause: str) -> json.JSONDecodeError:
    """The fault at the token in this position. With no `cause`, it is one that stopped the parser."""
    token = next(islice(_TOKEN.finditer(text), position, None), None)
    written = token[0] if token else ""
    if not cause and _VAST.match(written):
        cause = f"this number has over {limits.DIGITS:,} digits, the limit"
    cause = cause or f"unexpected {quote(written)}, or a comma or colon before it is missing or extra"
    return json.JSONDecodeError(cause, text, token.start() if token else len(text))

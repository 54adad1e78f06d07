"""A verb's one declaration, from which its route, command, function and client method all follow."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from importlib import import_module
from itertools import islice
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    ParamSpec,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_type_hints,
    overload,
)

from cournot.api.core.answers import Answer, remember_numbers, remember_origin
from cournot.api.core.call import Call, read_call
from cournot.api.core.extras import require_extra
from cournot.api.core.inputs import read_object
from cournot.api.core.origin import UnknownGameError, origin_of
from cournot.api.core.requests import BINARY_FORMATS, PictureFormat, Request, TextFormat, TreeFormat
from cournot.api.plots.saving import as_picture
from cournot.api.render.formats import MEDIA_TYPES, as_text
from cournot.api.render.progress import progress_shown
from cournot.api.render.tables import in_decimals
from cournot.api.verbs.views import AnswerView
from cournot.games.core.text_table import TextTable
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, quote

if TYPE_CHECKING:
    from cournot.api.plots.style import Panel

_MOST_PICTURED_TABLES = 6

_Text = Literal[TextFormat, TreeFormat, "svg"]
_Binary = Literal["png", "pdf"]
_Request = TypeVar("_Request", bound=Request)
_Answer = TypeVar("_Answer", bound=Answer)
_Answer_co = TypeVar("_Answer_co", bound=Answer, covariant=True)
_Parameters = ParamSpec("_Parameters")


@dataclass(frozen=True)
class Verb:
    """The fields are the arguments of `verb`, and the function that it decorates."""

    function: Callable[..., Answer]
    request: type[Request]
    compute: Callable[[Call[Any]], Answer]
    tables: Callable[[Any, Call[Any]], Iterable[TextTable]]
    reuses_games: bool
    picture: str | None
    rows: str | None
    trees: Callable[[Any, Call[Any]], str] | None

    @cached_property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @cached_property
    def answer(self) -> type[Answer]:
        answer: type[Answer] = get_type_hints(self.function)["return"]
        return answer

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    def bind(self, *arguments: object, **keywords: object) -> tuple[object, dict[str, Any]]:
        """The game and the options of a call in Python. A named argument that is None is not given."""
        self.function(*arguments, **keywords)  # It has no body, so this only checks the arguments.
        names = self.signature.parameters
        given = dict(zip(names, arguments, strict=False), **keywords)
        game = given.pop("game")
        return game, {key: value for key, value in given.items() if value is not None or key not in names}

    def read(self, body: object, options: Mapping[str, Any] | None = None) -> Call[Any]:
        call = read_call(self.name, self.request, body, options or {}, self.reuses_games)
        for option in self.request.inapplicable:
            if getattr(call.request, option):
                call.notes.append(f"{quote(option)} has no effect on {self.name}.")
        if call.request.format in get_args(PictureFormat):
            require_extra("plot")
        if call.request.format in get_args(TreeFormat):
            self._tree_writer()
        return call

    def _tree_writer(self) -> Callable[[Any, Call[Any]], str]:
        if not self.trees:
            raise InputError(
                f"{self.name} marks nothing on a tree; solve does, and convert gives it bare", "format"
            )
        return self.trees

    def run(self, call: Call[Any]) -> Answer:
        with control.time_limit(call.request.time_limit):
            answer = self.compute(call)
        remember_numbers(answer, call.request.numbers)
        return answer

    def lay_out(self, answer: Answer, call: Call[Any]) -> Iterable[TextTable]:
        """The answer's tables, which keep their fractions unless the request asks for decimals."""
        tables, request = self.tables(answer, call), call.request
        if request.numbers == "decimal" and "numbers" in request.model_fields_set:
            return map(in_decimals, tables)
        return tables

    def panels(self, answer: Answer, call: Call[Any]) -> Sequence[Panel]:
        """The parts of the answer's picture that the request asks for."""
        from cournot.api.plots.figures import picked
        from cournot.api.plots.tables import printed

        panels: list[Panel] = []
        if self.picture:
            with suppress(UnknownGameError):
                panels += import_module(f"cournot.api.verbs.pictures.{self.picture}").panels(answer, call)
        if not panels:
            with suppress(UnknownGameError):
                panels += map(printed, islice(self.lay_out(answer, call), _MOST_PICTURED_TABLES))
        return picked(panels, call.request.panel)

    def draw(self, answer: Answer, call: Call[Any], format: str) -> bytes:
        return as_picture(lambda: self.panels(answer, call), format)

    def render(self, answer: Answer, call: Call[Any]) -> tuple[bytes, str]:
        """The answer in the format that its request asks for, and the media type."""
        request: Request = call.request
        if request.format == "json":
            return answer.to_json().encode(), "application/json"
        if request.format == "svg" or request.format == "png" or request.format == "pdf":
            return self.draw(answer, call, request.format), MEDIA_TYPES[request.format]
        if request.format == "tikz" or request.format == "forest":
            text = self._tree_writer()(answer, call)
        else:
            text = as_text(self.lay_out(answer, call), answer.warnings, request.format)
        return text.encode(), f"{MEDIA_TYPES[request.format]}; charset=utf-8"


class VerbFunction(Protocol[_Parameters, _Answer_co]):
    """A verb in Python. It gives its answer as an object or, with `format`, as a file's text or bytes."""

    verb: Verb

    @overload
    def __call__(self, game: object, *arguments: Any, format: _Text, **options: Any) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, game: object, *arguments: Any, format: _Binary, **options: Any) -> bytes: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, *arguments: _Parameters.args, **options: _Parameters.kwargs) -> _Answer_co: ...


def verb(
    request: type[_Request],
    compute: Callable[[Call[_Request]], _Answer],
    tables: Callable[[_Answer, Call[_Request]], Iterable[TextTable]],
    *,
    reuses_games: bool = False,
    picture: str | None = None,
    rows: str | None = None,
    trees: Callable[[_Answer, Call[_Request]], str] | None = None,
) -> Callable[[Callable[_Parameters, _Answer]], VerbFunction[_Parameters, _Answer]]:
    """Declare a verb by its Python function, which is only a signature and a docstring.

    The function's name is the verb's, and it returns the verb's answer. Its parameters are `game`, the
    options that editors should show, and `**options`. `tables` lays an answer out for people. Set
    `reuses_games` for look-ups, which come in runs on the same rules and so keep a built-in game.
    `picture` names the module in `pictures/` that draws an answer. Without one, the tables are drawn.
    `rows` names the answer's list that gives the rows of its data frame, and `trees` writes TikZ or forest.
    """

    def declare(function: Callable[_Parameters, _Answer]) -> VerbFunction[_Parameters, _Answer]:
        declared = Verb(function, request, compute, tables, reuses_games, picture, rows, trees)
        declared.answer._view = AnswerView(declared)

        @wraps(function)
        def ask(*arguments: object, **keywords: object) -> Answer | str | bytes:
            game, options = declared.bind(*arguments, **keywords)
            call = declared.read(read_object(game), options)
            with progress_shown(declared.name):
                answer = declared.run(call)
                if call.request.format == "json":
                    remember_origin(answer, origin_of(call))
                    return answer
                file = declared.render(answer, call)[0]
            return file if call.request.format in BINARY_FORMATS else file.decode()

        asking = cast(VerbFunction[_Parameters, _Answer], ask)
        asking.verb = declared
        return asking

    return declare

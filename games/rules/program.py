"""Rules, compiled once, to be run with any values of their parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from cournot.games.rules import limits
from cournot.games.rules.endings import Endings, Returns
from cournot.games.rules.errors import RuleError
from cournot.games.rules.language.compiler import compile_text
from cournot.games.rules.language.slips import slips_in
from cournot.games.rules.language.source import ENTRY, Source
from cournot.games.rules.running.calls import new_frame
from cournot.games.rules.running.choosers import Choosers
from cournot.games.rules.running.information import Information
from cournot.games.rules.running.machine import Machine
from cournot.games.rules.running.moves import Moves
from cournot.games.rules.running.states import Paths, States
from cournot.games.rules.values.arithmetic import noting_rounding
from cournot.games.rules.values.heap import Survey, nothing_known, sharing
from cournot.games.rules.values.objects import Frame, Function
from cournot.games.rules.values.stand_ins import IdentityMatters, standing_in
from cournot.solver.runtime.collector import collector_paused

Arguments = Callable[[Mapping[str, Any]], Mapping[str, Any]]
"""From the parameters' defaults to the values that should replace some of them."""


class Program:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._top_level = compile_text(source)
        self.slips = slips_in(source)

    def run(
        self, arguments: Arguments, unmerged_with: Information | None = None, kind: type[Moves] = Moves
    ) -> Endings:
        """Given the information of an earlier run, repeat that run with a row for every leaf of the tree."""
        with self.limited():
            with suppress(IdentityMatters), standing_in():
                return self._run(arguments, unmerged_with, kind)
            return self._run(arguments, unmerged_with, kind)

    def _run(self, arguments: Arguments, unmerged_with: Information | None, kind: type[Moves]) -> Endings:
        with self.started(arguments) as (start, rounded):
            moves = kind(unmerged_with or Information(), Choosers(start.globals), unmerged_with is None)
            returns = Returns(moves)
            Machine(moves, returns.add).run(start)
            return returns.endings(rounded)

    @contextmanager
    def started(self, arguments: Arguments) -> Iterator[tuple[States, set[str]]]:
        """The state at the game's first line, and a set that gathers the functions computed in doubles."""
        with noting_rounding() as rounded:
            top_level, game = self._define()
            given = arguments(_defaults(game))
            with sharing(Survey((top_level, *given.values()), nothing_known).objects):
                values = list((_defaults(game) | dict(given)).items())
                count = game.code.signature.positional
                frame = new_frame(game, [value for _, value in values[:count]], dict(values[count:]), 0)
                yield States([frame], top_level, Paths.start()), rounded

    @contextmanager
    def limited(self) -> Iterator[None]:
        """Apply the limits of one run. An error that belongs to no line is reported at the game's first."""
        try:
            with limits.budgeted(), collector_paused():
                yield
        except RuleError as error:
            raise self.source.error(self.source.entry, error.cause) from None

    def _define(self) -> tuple[dict[str, Any], Function]:
        """Run the top level. Gives its names, and the game's function."""
        entry, top_level = self.source.entry, dict[str, Any]()
        with sharing({}):
            start = States([Frame(self._top_level, [], [], 0)], top_level, Paths.start())
            Machine(None, lambda states, result: None).run(start)
        game = top_level.get(ENTRY, top_level.get(entry.name))
        if type(game) is not Function or game.code.signature.with_defaults != self.source.parameters:
            raise RuleError(f"{entry.name} is given another value after this; keep that name for the game")
        if game.code.is_generator:
            raise RuleError("the game must return its payoffs, and cannot yield")
        return top_level, game


def _defaults(game: Function) -> dict[str, Any]:
    return dict(zip(game.code.signature.with_defaults, game.defaults, strict=True))

"""A game written as rules, for the verbs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from cournot.games.core.game import Game, Profile
from cournot.games.rules.diagrams.diagram import UnsuitedError
from cournot.games.rules.diagrams.moves import ManyPlayersError, WatchedMoves
from cournot.games.rules.diagrams.table import diagram_table
from cournot.games.rules.endings import Endings
from cournot.games.rules.forms import sequence_form_of, table_of
from cournot.games.rules.language.source import Source
from cournot.games.rules.parameters import read_arguments
from cournot.games.rules.program import Program
from cournot.games.rules.running.moves import Moves
from cournot.games.rules.tree import TreeOnDemand
from cournot.games.rules.values.columns import Array, values_at
from cournot.solver.forms.base import Form

if TYPE_CHECKING:
    from cournot.solver.analysis.montecarlo import Estimate

_MOST_NODES_TO_PLAY = 100_000

_program = lru_cache(maxsize=8)(Program)


def game_of(source: Source, parameters: Mapping[str, Any]) -> Game:
    """Where many players choose unseen, the payoffs are held as diagrams if those are small."""
    try:
        return RulesGame(source, parameters, WatchedMoves)
    except ManyPlayersError:
        pass
    try:
        table, warnings = diagram_table(_program(source), partial(read_arguments, parameters))
    except UnsuitedError:
        return RulesGame(source, parameters)
    table.prefer_undominated = True
    return Game(table, warnings)


class RulesGame(Game):
    """The rules are run at once. Their merged endings are spread over a form only when one is asked for."""

    def __init__(self, source: Source, parameters: Mapping[str, Any], moves: type[Moves] = Moves) -> None:
        self.program = _program(source)
        self.arguments = partial(read_arguments, parameters)
        self.endings: Endings = self.program.run(self.arguments, kind=moves)
        super().__init__(warnings=[*self.program.slips, *self.endings.warnings])

    @property
    def players(self) -> tuple[str, ...]:
        return self.endings.players

    def compile(self) -> Form[Any]:
        with self.program.limited():
            if self.endings.is_table:
                form: Form[Any] = table_of(self.endings)
            else:
                form = sequence_form_of(
                    self.endings, TreeOnDemand(self.endings, self.program, self.arguments)
                )
        form.prefer_undominated = True
        return form

    def simulate(self, profile: Profile | None, rounds: int, seed: int, options: Any) -> Estimate:
        """A large tree is not built for this: each round is drawn from the merged endings at once."""
        endings = self.endings
        if endings.is_table or endings.node_count <= _MOST_NODES_TO_PLAY:
            return super().simulate(profile, rounds, seed, options)
        from cournot.solver.analysis.montecarlo import estimate

        chances = _floats(endings.chance.numerators, endings.chance.denominator)
        for player, behaviour in (profile or self.solved).items():
            plan = endings.treeplexes[player].plan(behaviour)
            chances *= _floats(np.array(plan.numerators, object), plan.denominator)[endings.sequences[player]]
        counts = np.random.default_rng(seed).multinomial(rounds, chances / chances.sum())
        rows = np.flatnonzero(counts)
        return estimate(counts[rows].tolist(), [values_at(own, rows) for own in endings.payoffs])


def _floats(numerators: Array, denominator: int) -> Array:
    return np.asarray(numerators / denominator, np.float64)

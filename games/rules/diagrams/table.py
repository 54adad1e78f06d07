"""From rules to a table whose payoffs are diagrams."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from cournot.games.rules.diagrams.diagram import Diagram, UnsuitedError
from cournot.games.rules.diagrams.machine import DiagramMachine
from cournot.games.rules.diagrams.moves import DiagramMoves
from cournot.games.rules.endings import run_warnings
from cournot.games.rules.program import Arguments, Program
from cournot.games.rules.running.choosers import Choosers
from cournot.games.rules.running.moves import player_name
from cournot.games.rules.values.heap import CONTAINERS
from cournot.solver.exact.numbers import common_denominator
from cournot.solver.forms.diagrams import DiagramTensor
from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import Tensor


def diagram_table(program: Program, arguments: Arguments) -> tuple[Table, list[str]]:
    """The table and the run's warnings. Raises `UnsuitedError` if the ordinary run must be used."""
    with program.limited(), program.started(arguments) as (start, rounded):
        moves = DiagramMoves(Choosers(start.globals))
        payoffs = _payoffs(moves, DiagramMachine(moves).run(start))
        players = list(payoffs)
        order = [(players.index(player), choice.level) for player, choice in moves.choices.items()]
        tensors = [_tensor(moves, order, own) for own in payoffs.values()]
        actions = [moves.choices[player].menu.actions for player in players]
        return Table(players, actions, tensors), [*program.slips, *run_warnings(rounded, moves)]


def _payoffs(moves: DiagramMoves, results: Sequence[tuple[Any, Any]]) -> dict[str, Diagram]:
    """Each player's expected payoff, in the order in which the first path names them."""
    diagrams, payoffs = moves.diagrams, dict[str, Any]()
    for paths, result in sorted(results, key=lambda each: not diagrams.of(each[0]).at_first_options()):
        # The ordinary run knows how to say what is wrong with a result.
        paid = {player_name(key): value for key, value in result.items()} if type(result) is dict else {}
        if paid.keys() != moves.choices.keys() or len(paid) != len(result):
            raise UnsuitedError
        if not CONTAINERS.isdisjoint(map(type, paid.values())):
            raise UnsuitedError
        paid = {player: diagrams.within(paths, _number, value) for player, value in paid.items()}
        payoffs = {p: diagrams.where(paths, paid[p], payoffs.get(p, 0)) for p in payoffs or paid}
    return {player: diagrams.expectation(own, moves.lotteries) for player, own in payoffs.items()}


def _number(payoff: Any) -> Any:
    if not isinstance(payoff, int | Fraction):
        raise UnsuitedError
    return payoff + 0  # True is 1.


def _tensor(moves: DiagramMoves, order: Sequence[tuple[int, int]], root: Diagram) -> DiagramTensor:
    """With a layer for every player, also where the diagram skips one."""
    nodes, layers = {root: 0}, []
    for player, level in order:
        options, below = range(moves.diagrams.widths[level]), dict[Diagram, int]()
        rows = [[below.setdefault(node.after(level, o), len(below)) for o in options] for node in nodes]
        layers.append((player, np.array(rows)))
        nodes = below
    unit = common_denominator((leaf.value.denominator for leaf in nodes), len(nodes))
    return DiagramTensor(layers, Tensor([len(nodes)], [int(leaf.value * unit) for leaf in nodes], unit))

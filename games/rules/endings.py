"""Where a run of the rules ends: the merged states, each with its chance, its sequences and its payoffs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from cournot.games.rules.errors import Position, RuleError, error_at, story
from cournot.games.rules.running.information import Information
from cournot.games.rules.running.log import Log
from cournot.games.rules.running.machine import position_of
from cournot.games.rules.running.moves import Moves, player_name
from cournot.games.rules.running.states import Paths, States
from cournot.games.rules.values.arithmetic import is_number, nearest_double
from cournot.games.rules.values.columns import (
    LONGEST,
    Array,
    Coded,
    Numbers,
    column_of,
    concatenate,
    group,
    short_multiple,
)
from cournot.games.rules.values.lifting import lift
from cournot.games.rules.values.text import brief, noun
from cournot.solver.forms.treeplex import Treeplex
from cournot.solver.runtime.errors import InputError, listing, quote, unknown
from cournot.solver.runtime.limits import PLAYERS

_EXAMPLE = 'as in return {"A": 1, "B": -1}'


@dataclass
class Endings:
    """Row r says: if each player p plays `sequences[p][r]`, then with `chance[r]` p gets `payoffs[p][r]`.

    Several rows may have the same sequences. Nothing here has been expanded to a table or a tree.
    """

    players: tuple[str, ...]
    treeplexes: tuple[Treeplex, ...]
    sequences: list[Array]
    chance: Numbers
    payoffs: list[Any]
    """Each is a column, or a number if it is the same in all rows."""
    is_table: bool
    """Each player chooses exactly once, having observed nothing."""
    node_count: int
    """Of the tree."""
    perfect_information: bool
    warnings: list[str]
    information: Information
    log: Log
    trails: Array


class _Return(NamedTuple):
    position: Position
    paths: Paths
    payoffs: dict[str, Any]

    def first_trail(self) -> int:
        return int(self.paths.trail[self.paths.first_row()])


class Returns:
    """Collects what the game's function returns."""

    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._returns: list[_Return] = []

    def add(self, states: States, result: Any) -> None:
        if result is None:
            raise RuleError(f"this path ends without payoffs; end every path with them, {_EXAMPLE}")
        if type(result) is not dict or not result:
            found = "an empty one" if type(result) is dict else noun(result)
            raise RuleError(f"the game must return a mapping of players to payoffs, {_EXAMPLE}, not {found}")
        payoffs = {player_name(player): _payoff(player, value) for player, value in result.items()}
        if len(payoffs) < len(result) or len(payoffs) > PLAYERS:
            raise RuleError(f"a game has at most {PLAYERS} players, each with a different name")
        self._returns.append(_Return(position_of(states), states.paths, payoffs))

    def endings(self, rounded: set[str]) -> Endings:
        """`rounded` names the functions that the run computed in doubles."""
        moves, returns = self._moves, self._returns
        players = self._players()
        paths = Paths.joined([each.paths for each in returns])
        sizes = [len(each.paths) for each in returns]
        treeplexes, sequence_of = moves.information.treeplexes(players)
        sequences = [sequence_of[paths.known_to(player)] for player in players]
        payoffs = [concatenate([each.payoffs[player] for each in returns], sizes) for player in players]
        unseen = all(list(moves.information.sets.get(player, ())) == [0] for player in players)
        return Endings(
            players,
            treeplexes,
            sequences,
            paths.chance,
            list(map(_shortened, payoffs)) if rounded else payoffs,
            is_table=unseen and all(own.all() for own in sequences),
            node_count=int(moves.nodes + paths.count.sum()),
            perfect_information=moves.decisions == sum(map(len, treeplexes)),
            warnings=run_warnings(rounded, moves),
            information=moves.information,
            log=moves.log,
            trails=paths.trail,
        )

    def _players(self) -> tuple[str, ...]:
        """As the first path names them, which every other path and every move must agree with."""
        first = next(each for each in self._returns if each.paths.order.min() == 0)
        for each in self._returns:
            if each.payoffs.keys() != first.payoffs.keys():
                before = story(self._moves.log.story(first.first_trail()))
                cause = (
                    f"this path pays {listing(each.payoffs)}, but line {first.position.line} pays "
                    f"{listing(first.payoffs)} after {before}. Name the same players on every path, with 0 "
                    "for one who gets nothing"
                )
                raise self._error(each.position, cause, each.first_trail())
        for player, (position, trail) in self._moves.mentions.items():
            if player not in first.payoffs:
                near = unknown("player", player, first.payoffs)
                missing = f"{quote(player)} has no payoff; add that player to those that the game returns"
                if player.casefold() in ("nature", "chance"):
                    missing += ", or draw at random with chance(outcomes)"
                elif player.isdigit() and not any(map(str.isdigit, first.payoffs)):
                    missing += ". To show two values, write show((a, b))"
                raise self._error(position, near if near.endswith("?") else missing, trail)
        return tuple(first.payoffs)

    def _error(self, position: Position, cause: str, trail: int) -> InputError:
        return error_at(position, cause, self._moves.log.story(trail))


def _payoff(player: Any, value: Any) -> Any:
    def checked(plain: Any) -> Any:
        if not is_number(plain) or type(plain) is float:
            raise RuleError(f"the payoff of {quote(player)} must be a finite number, not {brief(plain)}")
        return int(plain) if type(plain) is bool else plain

    return value if type(value) is Numbers and not value.is_truth else lift(checked, value)


def _shortened(payoffs: Any) -> Any:
    """Quotients of doubles, as in logit demand, have a vast common denominator whose digits mean nothing."""
    if type(payoffs) is not Coded and (type(payoffs) is not Numbers or payoffs.denominator < LONGEST):
        return payoffs
    groups = group([payoffs])
    values = payoffs.at(groups.firsts)
    if short_multiple(value.denominator for value in values):
        return payoffs
    return column_of(list(map(nearest_double, values)), groups.of_row)


def run_warnings(rounded: set[str], moves: Moves) -> list[str]:
    warnings = []
    if rounded:
        warnings.append(
            f"The rules use {' and '.join(sorted(rounded))}, rounded to double precision. The answer is "
            "for the game with those rounded numbers."
        )
    if moves.weighted_pairs:
        warnings.append(
            f"Each pair in a list such as [{moves.weighted_pairs}, ...] was drawn with the same probability. "
            "If the pairs hold probabilities, give chance a mapping, as in {outcome: probability}."
        )
    if moves.rescaled:
        warnings.append("Some weights of chance missed a sum of 1 by rounding, and were rescaled.")
    return warnings

"""The instructions behind `choose`, `chance`, `deal` and `show`.

The first three merge the rows that have come to agree, and then give each row one copy for each of its
options. They leave on the stack the position of the option that each copy took.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from cournot.games.core.numbers import as_distribution
from cournot.games.rules import limits
from cournot.games.rules.errors import Position, RuleError, story
from cournot.games.rules.library.containers import decided, items_of
from cournot.games.rules.running.choosers import Choosers
from cournot.games.rules.running.information import Information, InformationSet, Menu
from cournot.games.rules.running.log import Log, Move
from cournot.games.rules.running.states import States
from cournot.games.rules.values.arithmetic import calculate, is_number
from cournot.games.rules.values.columns import Array, Groups, Numbers, as_numbers, group, over
from cournot.games.rules.values.heap import NOT_ATOMS, key_identity, will_change
from cournot.games.rules.values.lifting import Contents, each_case, settled
from cournot.games.rules.values.objects import Deck
from cournot.games.rules.values.text import brief, label, noun
from cournot.games.rules.values.vectorised import multiply
from cournot.solver.forms.labels import distinct
from cournot.solver.runtime.errors import listing, quote
from cournot.solver.runtime.limits import PLAYERS

_MOST_CHANCE_BITS = int(limits.CHANCE_DIGITS * math.log2(10))


class Mention(NamedTuple):
    position: Position
    trail: int


class _Offer(NamedTuple):
    menu: Menu
    positions: dict[int, int]
    """By observation: where that option is in the user's list."""


class _Lottery(NamedTuple):
    outcomes: list[Any]
    positions: list[int]
    chances: list[Any]


def player_name(value: Any) -> str:
    if type(value) not in (str, int) or value == "":
        raise RuleError(f'a player is named by a string, such as "Seller", not by {brief(value)}')
    return str(value)


class Moves:
    def __init__(self, information: Information, choosers: Choosers, merging: bool) -> None:
        self.information, self.log = information, Log()
        self.mentions: dict[str, Mention] = {}
        """Where each player is first named."""
        self.nodes = self.decisions = 0.0
        """Of the tree, so far."""
        self.rescaled = False
        self.weighted_pairs = ""
        """The first of some outcomes that were equally likely, but look as if they held their own chances."""
        self._choosers, self._merging = choosers, merging

    def show(self, states: States, position: Position, value: Any, to: Any) -> None:
        to = settled(to)
        audience = to if to is None else [to] if type(to) in (str, int) else settled(items_of(to))
        players = None if audience is None else {self._named(states, position, each) for each in audience}
        seen, case_of_row = each_case(self.information.observation, len(states.paths), value)
        knowledge = states.paths.knowledge
        self._observe(states, knowledge if players is None else sorted(players), np.array(seen)[case_of_row])

    def _observe(self, states: States, players: Any, observations: Array) -> None:
        paths = states.paths
        learnt = {player: self.information.after(paths.known_to(player), observations) for player in players}
        paths.knowledge = paths.knowledge | learnt

    def _named(self, states: States, position: Position, value: Any) -> str:
        player = player_name(value)
        if player not in self.mentions:
            if len(self.mentions) == PLAYERS:
                raise RuleError(f"a game may have at most {PLAYERS} players")
            self.mentions[player] = Mention(position, int(states.paths.trail[states.paths.first_row()]))
        return player

    def choose(self, states: States, position: Position, player: Any, options: Any, public: Any) -> Any:
        player, public = self._named(states, position, settled(player)), decided(public)
        _, options, _ = self._merged(states, 3, forget=False)
        offers, offer_of_row = each_case(self._offer, len(states.paths), options)
        nodes = states.paths.known_to(player)
        cases = group([nodes, offer_of_row])
        sets, layouts, layout_of_case = self._information_sets(states, player, cases, offers, offer_of_row)
        lengths = np.array([len(layout) for layout in layouts])
        sizes = lengths[layout_of_case]
        move = Move(
            player,
            "chooses",
            states.paths.trail,
            cases.of_row,
            sizes,
            lambda c: sets[c].menu.actions,
            sets.__getitem__,
        )
        case, action = self._branch(states, move)
        chosen = (np.cumsum(lengths) - lengths)[layout_of_case][case] + action
        observations, positions = np.array([pair for layout in layouts for pair in layout]).T
        if public:
            self._observe(states, [p for p in states.paths.knowledge if p != player], observations[chosen])
        firsts = np.array([each.first_action for each in sets])
        states.paths.knowledge = states.paths.knowledge | {player: (firsts[case] + action).astype(np.int32)}
        return _simplest(positions[chosen])

    def _offer(self, options: Any) -> _Offer:
        positions: dict[int, int] = {}
        for position, option in enumerate(items_of(options)):
            positions.setdefault(self.information.observation(option), position)
        if not positions:
            raise RuleError("there are no options to choose from; test for that case with if")
        return _Offer(self.information.menu(list(positions)), positions)

    def _information_sets(
        self, states: States, player: str, cases: Groups, offers: Sequence[_Offer], offer_of_row: Array
    ) -> tuple[list[InformationSet], list[list[tuple[int, int]]], Array]:
        """Each case's set, and its layout: the observation and the position in the list, for each action."""
        paths, known = states.paths, self.information.sets.setdefault(player, {})
        rows, bits = paths.firsts(cases), paths.order_bits
        columns = (
            rows,
            paths.known_to(player)[rows],
            offer_of_row[rows],
            paths.order[rows],
            paths.trail[rows],
        )
        limits.spend(8 * len(rows))
        sets, layout_of_case = [], []
        layouts: list[list[tuple[int, int]]] = []
        laid_out: dict[tuple[int, int], int] = {}
        for row, node, offer, order, trail in zip(*(column.tolist() for column in columns), strict=True):
            menu, positions = offers[offer]
            found = known.get(node)
            if found is None:
                first = self.information.add_actions(node, menu)
                found = known[node] = InformationSet(node, menu, first, order, bits, trail)
            elif order << found.order_bits < found.order << bits:
                found.order, found.order_bits = order, bits
            if (offer, id(found.menu)) not in laid_out:
                if positions.keys() != set(found.menu.observations):
                    raise RuleError(self._options_differ(player, found, menu), row)
                limits.spend(len(positions))
                laid_out[offer, id(found.menu)] = len(layouts)
                layouts.append([(seen, positions[seen]) for seen in found.menu.observations])
            sets.append(found)
            layout_of_case.append(laid_out[offer, id(found.menu)])
        return sets, layouts, np.array(layout_of_case)

    def _options_differ(self, player: str, other: InformationSet, menu: Menu) -> str:
        known = quote(self.information.name(other.node)) if other.node else "nothing"
        before = story(self.log.story(other.trail))
        return (
            f"the options depend on something that {quote(player)} cannot see. Knowing {known}, the player "
            f"has {listing(other.menu.actions)} after {before}, but here has {listing(menu.actions)}. First "
            f"show the player what they depend on, with show(value, to={quote(player)}), or offer the same "
            "options in both cases"
        )

    def chance(self, states: States, position: Position, outcomes: Any, weights: Any) -> Any:
        outcomes, weights = self._merged(states, 2, forget=True)
        lotteries, case_of_row = each_case(self._lottery, len(states.paths), outcomes, weights)
        sizes = np.array([len(lottery.chances) for lottery in lotteries])
        move = Move(
            None,
            "draws",
            states.paths.trail,
            case_of_row,
            sizes,
            lambda case: _labels(lotteries[case].outcomes),
            lambda case: lotteries[case].chances,
        )
        chances = [chance for lottery in lotteries for chance in lottery.chances]
        case, outcome = self._branch(states, move)
        drawn = (np.cumsum(sizes) - sizes)[case] + outcome
        self._weigh(states, over(chances, _common_denominator(chances)).take(drawn))
        return _simplest(np.array([at for lottery in lotteries for at in lottery.positions])[drawn])

    def _lottery(self, outcomes: Any, weights: Any) -> _Lottery:
        outcomes = items_of(outcomes)
        limits.spend(20 * len(outcomes))
        if weights is None and _hold_probabilities(outcomes):
            self.weighted_pairs = brief(outcomes[0])
        weights = [1] * len(outcomes) if weights is None else self._checked(weights)
        merged: dict[Hashable, list[Any]] = {}
        for position, (outcome, weight) in enumerate(zip(outcomes, weights, strict=True)):
            if weight != 0:
                # Two lists that look alike are still two objects.
                same = type(outcome) not in NOT_ATOMS or not Contents(outcome).objects
                merged.setdefault(key_identity(outcome) if same else (list, position), [position, 0])[1] += (
                    weight
                )
        if not merged:
            raise RuleError("chance has no outcomes to draw from; test for that case with if")
        total = sum(weights)
        positions = [position for position, _ in merged.values()]
        chances = [calculate("/", weight, total) for _, weight in merged.values()]
        return _Lottery([outcomes[position] for position in positions], positions, chances)

    def _checked(self, weights: Sequence[Any]) -> Sequence[Any]:
        for weight in weights:
            if not is_number(weight) or type(weight) is float or weight < 0:
                raise RuleError(f"a weight is a count or a probability, not {brief(weight)}")
        if all(isinstance(weight, int) for weight in weights):
            return weights
        total = 0
        for weight in weights:
            total = calculate("+", total, weight)
        if total != 1:
            as_distribution(list(map(Fraction, weights)), "the weights are not whole numbers, and they")
            self.rescaled = True
        return weights

    def deal(self, states: States, position: Position, deck: Any) -> Any:
        if type(deck) is not Deck:
            raise RuleError(f"deal needs a deck, not {noun(deck)}; make one first, as in pack = deck(cards)")
        will_change(deck)
        if not deck.left():
            raise RuleError("the deck is empty; give it more cards, or test len(deck) before dealing")
        [deck] = self._merged(states, 1, forget=True)
        cards, left, dealt = deck.cards, deck.left(), _dealt(deck, len(states.paths))
        cases = group([*dealt, np.zeros(len(states.paths), np.intp)])
        limits.reserve(32 * len(cases.firsts) * len(cards.copies))
        copies = np.tile(np.array(cards.copies), (len(cases.firsts), 1))
        for positions in dealt:
            copies[np.arange(len(copies)), positions[cases.firsts]] -= 1
        limits.spend_on_array(4 * copies.size)
        sizes, faces = np.count_nonzero(copies, axis=1), np.nonzero(copies)[1]
        counts, starts = copies[copies > 0], np.cumsum(sizes) - sizes
        move = Move(
            None,
            "deals",
            states.paths.trail,
            cases.of_row,
            sizes,
            lambda c: _labels(
                [cards.faces[face] for face in faces[starts[c] : starts[c] + sizes[c]].tolist()]
            ),
            lambda c: counts[starts[c] : starts[c] + sizes[c]].tolist(),
        )
        case, card = self._branch(states, move)
        drawn = starts[case] + card
        self._weigh(states, Numbers(counts[drawn], left))
        deck, face = states.frames[-1].stack[-1], faces[drawn]
        deck.dealt = _inserted(_dealt(deck, len(face)), face)
        return _simplest(face)

    def _merged(self, states: States, operands: int, forget: bool) -> list[Any]:
        """The move's operands, as they are once rows have been merged."""
        if len(states.paths) > 1 or forget:
            survey = states.survey()
            if forget and None not in (choosers := self._choosers.of(survey)):
                cut_back, knowledge = self.information.without_later_observations, states.paths.knowledge
                unnamed = choosers.difference(knowledge)
                done = [p for p in knowledge if p not in choosers and (p is not None or not unnamed)]
                states.paths.knowledge = knowledge | {player: cut_back(knowledge[player]) for player in done}
            if self._merging and len(states.paths) > 1:
                states.merge_rows(survey)
        return states.frames[-1].stack[-operands:]

    def _branch(self, states: States, move: Move) -> tuple[Array, Array]:
        """Repeat each row for each of its options. Gives each new row's case, and which option it is."""
        counts, paths = move.counts(), states.paths
        total = int(counts.sum())
        if total > limits.STATES:
            raise RuleError(
                f"this move leads to {total:,} states, over the limit of {limits.STATES:,}; {limits.SMALLER}"
            )
        if states.moves == limits.MOVES:
            raise RuleError(
                f"play has not ended after {limits.MOVES:,} moves, the limit; give it a last round"
            )
        states.moves += 1
        reached = float(paths.count.sum())
        self.nodes += reached
        self.decisions += 0 if move.player is None else reached
        rows = np.repeat(np.arange(len(counts)), counts)
        option = np.arange(total) - (np.cumsum(counts) - counts)[rows]
        bits = paths.order_bits + (int(move.sizes.max()) - 1).bit_length()
        states.paths = replace(paths, order=paths.order_in(bits), order_bits=bits)
        states.become(states.take(states.survey(), rows))
        states.paths.order += option
        states.paths.trail = self.log.add(move, total)
        return move.case_of_row[rows], option

    def _weigh(self, states: States, chances: Numbers) -> None:
        _require_short(states.paths.chance.denominator * chances.denominator)
        states.paths.chance = multiply(states.paths.chance, chances)


def _hold_probabilities(outcomes: Sequence[Any]) -> bool:
    """Whether they are pairs whose first or second items are unequal fractions that sum to 1."""
    if len(outcomes) < 2 or not all(type(each) in (tuple, list) and len(each) == 2 for each in outcomes):
        return False
    return any(
        all(type(item) is Fraction and 0 < item < 1 for item in items)
        and len(set(items)) > 1
        and math.isclose(math.fsum(items), 1)
        for items in zip(*outcomes, strict=True)
    )


def _common_denominator(chances: Sequence[Any]) -> int:
    common = 1
    for denominator in {chance.denominator for chance in chances}:
        common = math.lcm(common, denominator)
        _require_short(common)
    return common


def _require_short(denominator: int) -> None:
    if denominator.bit_length() > _MOST_CHANCE_BITS:
        raise RuleError(
            f"the probabilities of these paths need over {limits.CHANCE_DIGITS:,} digits, the limit; round "
            "the weights to a few decimals"
        )


def _simplest(integers: Array) -> Any:
    return int(integers[0]) if len(integers) == 1 or (integers == integers[0]).all() else Numbers(integers)


def _dealt(deck: Deck, rows: int) -> list[Array]:
    columns = (as_numbers(position) for position in deck.dealt)
    return [np.broadcast_to(column.numerators, rows) for column in columns if column is not None]


def _inserted(rising: list[Array], new: Array) -> tuple[Any, ...]:
    """One pass of insertion sort, in all rows at once."""
    limits.reserve(8 * len(new) * len(rising))
    columns = []
    for old in rising:
        limits.spend_on_array(3 * len(new))
        columns.append(_simplest(np.minimum(old, new)))
        new = np.maximum(old, new)
    return (*columns, _simplest(new))


def _labels(outcomes: Sequence[Any]) -> tuple[str, ...]:
    """Nobody need see an outcome, so one that has no name goes by its position."""

    def name(outcome: Any) -> str:
        try:
            return label(outcome)
        except RuleError:
            return ""

    return distinct(list(map(name, outcomes)))

"""Profiles between their names in requests and answers, and the forms' own strategies."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from cournot.api.core.call import Call, find_name
from cournot.api.core.frozen import FrozenDict, freeze
from cournot.games.core.arrays import has_labels
from cournot.games.core.game import Game, Profile
from cournot.games.core.model import read_label, slug
from cournot.games.core.numbers import as_distribution, read_number
from cournot.solver.exact.numbers import ONE, ZERO, Number
from cournot.solver.runtime import limits
from cournot.solver.runtime.errors import InputError, located, quote


def read_profile(call: Call[Any], game: Game, data: object, needed: Iterable[int]) -> dict[int, Any]:
    """The strategies given, which must include those `needed` of every player who has a choice."""
    if data is None:
        data = {}
    if not isinstance(data, Mapping):
        raise InputError(f"expected an object with each player's strategy, not {quote(data)}")
    profile = {}
    for name, strategy in data.items():
        with located(str(name)):
            player = find_name("player", read_label(name), game.players)
            if player in profile:
                raise InputError(f"{quote(game.players[player])} is given twice")
            profile[player] = _read_strategy(call, game, player, strategy)
    for player in needed:
        if player not in profile:
            choices = game.form.choices(player)
            if choices.action_count > len(choices):
                raise InputError(f"no strategy is given for {quote(game.players[player])}")
            profile[player] = choices.strategy({})
    return profile


def _read_strategy(call: Call[Any], game: Game, player: int, data: object) -> Any:
    choices = game.form.choices(player)
    if game.form.simultaneous:
        return choices.strategy({0: read_mix(call, choices.actions(0), data)})
    if not isinstance(data, Mapping):
        raise InputError(
            f'expected {{infoset: {{action: probability}}}} or {{"policy": ...}}, not {quote(data)}'
        )
    if list(data) == ["policy"] and choices.find("policy") is None:
        with located("policy"):
            return game.notation.read_policy(player, data["policy"])
    mixes = {}
    for name, mix in data.items():
        with located(str(name)):
            infoset = game.notation.read_infoset(player, read_label(name))
            if infoset in mixes:
                raise InputError(f"the information set {quote(choices.name(infoset))} is given twice")
            mixes[infoset] = read_mix(call, choices.actions(infoset), mix)
    return choices.strategy(mixes)


def read_mix(call: Call[Any], actions: Sequence[str], data: Any) -> Sequence[Fraction]:
    """Probabilities by action, a list of them in order, or the name of one action."""
    if isinstance(data, Real | Decimal) and (name := str(data)) in actions:
        if all(action == str(number) for number, action in enumerate(actions, 1)):
            raise InputError(
                f'{name} could be a position or a name; for the action of that name, write "{name}"'
            )
        data = name
    if isinstance(data, str):
        chosen = find_name("action", data, tuple(actions))
        return [ONE if action == chosen else ZERO for action in range(len(actions))]
    positions = {action: position for position, action in enumerate(actions)}
    if pairs := _labelled(data):
        labels = [slug(str(label)) for label, _ in pairs]
        numbers_rows = "0" not in actions and labels == list(map(str, range(len(actions))))
        named = not (numbers_rows or set(labels).isdisjoint(map(slug, actions)))
        data = (
            {read_label(label): value for label, value in pairs} if named else [value for _, value in pairs]
        )
    if isinstance(data, Mapping):
        given = list(data.items())
    elif (isinstance(data, list | tuple) or getattr(data, "ndim", 0) == 1) and len(data) == len(actions):
        given = list(zip(actions, data, strict=True))
    else:
        raise InputError(
            f"expected the probabilities of {len(actions)} actions, or the name of one, not {quote(data)}"
        )
    weights = [ZERO] * len(actions)
    for name, value in given:
        with located(str(name)):
            label = read_label(name)
            position = positions[label] if label in positions else find_name("action", label, tuple(actions))
            weights[position] += read_number(value, limits.PROBABILITY_DIGITS)
    mix, rescaled = as_distribution(weights, "the probabilities")
    if rescaled:
        call.notes.append("Probabilities that missed 1 by rounding were rescaled.")
    return mix


def _labelled(data: Any) -> list[Any]:
    """The entries of a labelled pandas series, which `Client` sends as [label, probability] pairs."""
    if has_labels(data):
        return list(data.items())
    paired = isinstance(data, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in data)
    return data if paired and len({str(label) for label, _ in data}) == len(data) else []


def by_player(game: Game, values: Iterable[Number]) -> FrozenDict[Any]:
    return FrozenDict(zip(game.players, values, strict=True))


def wants_profile(call: Call[Any], game: Game, players: Iterable[int], copies: int = 1) -> bool:
    """Whether an answer should write out these players' strategies, `copies` times over."""
    size = sum(game.form.choices(player).action_count for player in players)
    wanted: bool | None = call.request.include_profile
    if wanted:
        with located("include_profile"):
            limits.require(size * copies, limits.PAYOFFS, "probabilities")
    elif wanted is None:
        wanted = size <= game.profile_limit and size * copies <= 50 * game.profile_limit
        if not wanted and not call.spec.built_in:
            call.notes.append('The strategies are too large to list by default; "include_profile" adds them.')
    return wanted


def write_strategy(
    game: Game, player: int, strategy: Any, infosets: Iterable[int] | None = None
) -> FrozenDict[Any]:
    choices = game.form.choices(player)

    def mix(infoset: int) -> FrozenDict[Any]:
        return FrozenDict(zip(choices.actions(infoset), choices.mix(strategy, infoset), strict=True))

    if game.form.simultaneous:
        return mix(0)
    listed = range(len(choices)) if infosets is None else infosets
    return FrozenDict({choices.name(infoset): mix(infoset) for infoset in listed})


def write_profile(game: Game, profile: Profile) -> FrozenDict[Any]:
    return FrozenDict({name: write_strategy(game, p, profile[p]) for p, name in enumerate(game.players)})


def write_policies(game: Game, profile: Profile) -> FrozenDict[Any] | None:
    """The short notation of each player whose strategy it can express."""
    policies = {
        name: policy
        for player, name in enumerate(game.players)
        if (policy := game.notation.write_policy(player, profile[player])) is not None
    }
    return freeze(policies) if policies else None

"""A request before it is checked: {"game": spec, ...options}, or a bare spec with no options."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial
from types import FunctionType
from typing import Any

from cournot.games.core.game import Spec
from cournot.games.core.model import Model, given_keys, slug
from cournot.games.core.overrides import with_setting
from cournot.games.core.registry import find_kind, game_key, read_spec, spec_class
from cournot.solver.runtime.errors import InputError, quote


def key_in(body: object, name: str) -> Any:
    """The body's own spelling of this key, or None if it has none."""
    if not isinstance(body, Mapping):
        return None
    return name if name in body else next((key for key in body if slug(str(key)) == name), None)


def as_request(body: object, beside: Collection[str] = ()) -> dict[str, Any]:
    """A copy with its spec under "game". Those keys of a bare spec that `beside` names stay outside it."""
    if not isinstance(body, Mapping):
        table = '; a table goes in {"kind": "normal", "matrix": ...}' if isinstance(body, list) else ""
        raise InputError(f'expected a request such as {{"game": {{"kind": ...}}}}, not {quote(body)}{table}')
    if written := key_in(body, "game"):
        return {"game" if key == written else key: value for key, value in body.items()}
    game = dict(body)
    return {key: game.pop(key) for key in beside if key in game} | {"game": game}


def with_settings(body: object, settings: Mapping[str, Any]) -> Any:
    """With these dotted keys of its game changed. A bare spec stays bare."""
    if not settings:
        return body
    request = as_request(body)
    game = request["game"]
    for key, value in settings.items():
        game = with_setting({"kind": game} if isinstance(game, str) else game, key, value)
    return request | {"game": game} if key_in(body, "game") else game


def is_option(key: object, game: object, verb: str, model: type[Model]) -> bool:
    """Whether the key is none of the game's, but is in the verb's request `model` or added by the kind."""
    given = game if isinstance(game, Mapping) else {"kind": game}
    if not (kind := find_kind(given.get(key_in(given, "kind")))):
        return False
    models = model, spec_class(kind).options.get(verb, model)
    return any(each.key_for(key) for each in models) and not game_key(kind, given, key)


def with_options(body: object, options: Mapping[str, Any], model: type[Model] = Model) -> dict[str, Any]:
    """The request with further options, which win over its own.

    An option that is a key which the game leaves unset goes into the game, since a file or a kind's name
    has no room for such keys. The verb's request `model` has the first claim.
    """
    if written := key_in(options, "game"):
        raise InputError("the game is given twice", written)
    request = as_request(body)
    game, rest = _with_game_keys(request.pop("game"), options, model)
    return overridden(request, rest) | {"game": game}


def overridden(options: Mapping[str, Any], others: Mapping[str, Any]) -> dict[str, Any]:
    """`others` take the place of the same options, however each is spelt."""
    if not others:
        return dict(options)
    taken = {slug(key).rstrip("-") for key in others}
    return {key: options[key] for key in options if slug(str(key)).rstrip("-") not in taken} | dict(others)


def _with_game_keys(
    game: Any, options: Mapping[str, Any], model: type[Model]
) -> tuple[Any, Mapping[str, Any]]:
    """The game with the options that are its keys, and the other options."""
    if all(map(model.key_for, options)):
        return game, options
    if isinstance(game, FunctionType):
        game = read_spec(game)
    if isinstance(game, Spec):
        given = {"kind": game.kind, **given_keys(game)}
    else:
        given = dict(game) if isinstance(game, Mapping) else {"kind": game}
    if not (kind := find_kind(given.get("kind"))):
        return game, options
    key_for = partial(game_key, kind, given)
    taken = {None, *map(key_for, given)}
    moved = {key: options[key] for key in options if key_for(key) not in taken and not model.key_for(key)}
    return given | moved if moved else game, {key: options[key] for key in options if key not in moved}

"""Games given as trees in JSON, nested or flat."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any, Literal, Self

from pydantic import WithJsonSchema

from cournot.games.core.game import Game, Spec
from cournot.games.core.model import NUMBER_SCHEMA, Label, Listed, given_keys, read_label, slug
from cournot.games.core.numbers import as_distribution, read_number, read_whole
from cournot.games.core.overrides import setting_at, steps_of, with_setting
from cournot.solver.exact.numbers import ONE
from cournot.solver.forms.compile import sequence_form
from cournot.solver.forms.labels import distinct, numbered
from cournot.solver.forms.tree import CHANCE, LEAF, Infoset, Lottery, Tree
from cournot.solver.runtime import control, limits
from cournot.solver.runtime.collector import collector_paused
from cournot.solver.runtime.errors import InputError, Step, listing, located, quote, unknown

_NODE = {
    "type": "object",
    "description": "A leaf has payoffs; a decision has player and moves; a chance node has chance and moves.",
    "properties": {
        "payoffs": {"type": "array", "items": NUMBER_SCHEMA},
        "player": {"type": "string"},
        "infoset": {"type": "string"},
        "chance": {"anyOf": [{"type": "object"}, {"type": "array", "items": NUMBER_SCHEMA}]},
        "actions": {"type": "array", "items": {"type": "string"}},
        "moves": {"anyOf": [{"type": "object"}, {"type": "array", "items": {"type": "integer"}}]},
    },
}
_KEYS = {
    "payoffs": {"payoffs"},
    "player": {"player", "infoset", "actions", "moves"},
    "chance": {"chance", "actions", "moves"},
}

_Trail = tuple["_Trail | None", Step]
"""The moves that lead to a nested node, as a linked list. It becomes a path only for an error message."""


class Extensive(Spec):
    """A game tree, with chance moves and information sets."""

    kind: Literal["extensive"] = "extensive"
    players: Listed[Label]
    root: Annotated[Any, WithJsonSchema(_NODE)] = None
    """The first node, with the rest nested in its moves."""
    nodes: Annotated[Any, WithJsonSchema({"type": "array", "items": _NODE})] = None
    """In place of root: every node, the root first, with moves as positions in this list."""

    examples = (
        {
            "kind": "extensive",
            "players": ["Entrant", "Incumbent"],
            "root": {
                "player": "Entrant",
                "infoset": "start",
                "moves": {
                    "stay out": {"payoffs": [0, 2]},
                    "enter": {
                        "player": "Incumbent",
                        "infoset": "entered",
                        "moves": {"fight": {"payoffs": [-1, -1]}, "yield": {"payoffs": [1, 1]}},
                    },
                },
            },
        },
    )

    @collector_paused()
    def build(self) -> Game:
        if (self.root is None) == (self.nodes is None):
            raise InputError('give one of "root", for a nested tree, and "nodes", for a flat one')
        if not 1 <= len(self.players) <= limits.PLAYERS:
            raise InputError(f"a game has 1 to {limits.PLAYERS} players, not {len(self.players)}", "players")
        reader = _Reader(self.players)
        if self.nodes is None:
            reader.read_nested(self.root)
        else:
            with located("nodes"):
                reader.read_flat(self.nodes)
        warnings = tree_warnings(reader.tree, reader.rescaled)
        return Game(sequence_form(reader.tree), warnings)

    def varied(self, settings: Mapping[str, Any]) -> Self:
        return self.read(varied_tree(given_keys(self), settings))


def varied_tree(data: dict[str, Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The other chances at a node make room for those that are set, and keep their proportions."""
    chosen: dict[str, set[str]] = {}
    for key, value in settings.items():
        data = with_setting(data, key, value)
        if (steps := steps_of(data, key))[-2:-1] == ["chance"] and steps[-3:-2] != ["moves"]:
            chosen.setdefault(".".join(steps[:-1]), set()).add(slug(steps[-1]))
    for key, names in chosen.items():
        data = with_setting(data, key, _with_room(setting_at(data, key), names))
    return data


def _with_room(chances: Any, chosen: set[str]) -> Any:
    named = dict(chances if isinstance(chances, Mapping) else enumerate(chances))
    numbers = {name: read_number(chance) for name, chance in named.items()}
    others = {name: chance for name, chance in numbers.items() if slug(str(name)) not in chosen}
    left = 1 - sum(chance for name, chance in numbers.items() if name not in others)
    if left < 0:
        raise InputError("a chance cannot be over 1")
    total = sum(others.values())
    numbers |= {
        name: left * (chance / total if total else ONE / len(others)) for name, chance in others.items()
    }
    return numbers if isinstance(chances, Mapping) else list(numbers.values())


def rescaled_warning(count: int) -> str:
    return f"The chances of {count:,} chance node(s) missed 1 by rounding, and were rescaled."


def tree_warnings(tree: Tree, rescaled: int) -> list[str]:
    """For a tree as it was written, in which `rescaled` chance nodes missed 1."""
    return ([rescaled_warning(rescaled)] if rescaled else []) + list(islice(_split_sets(tree), 1))


def _as_meant(name: str) -> str:
    """Without stray spaces, or the capital of a first word. In a history such as "Lr", case has a meaning."""
    words = name.strip('"“” ').replace("_", " ").split()
    if words and len(words[0]) > 2 and words[0].isalpha() and words[0].istitle():
        words[0] = words[0].lower()
    return " ".join(words)


def _split_sets(tree: Tree) -> Iterator[str]:
    """A slip in a set's name, or in a Gambit file its number, lets the player tell its nodes apart."""
    for owner, (player, infosets) in enumerate(zip(tree.players, tree.infosets, strict=True)):
        names = {slot: _as_meant(own.name) for slot, own in enumerate(infosets) if own.name}
        if len(set(names.values())) == len(names):
            continue
        seen: dict[object, Infoset] = {}
        for slot, last_move in _last_moves(tree, owner).items():
            own = infosets[slot]
            first = seen.setdefault((names[slot], last_move), own) if own.name else own
            if first is not own and set(first.actions) == set(own.actions):
                yield (
                    f"The information sets {quote(first.name)} and {quote(own.name)} of {quote(player)} were "
                    "read as two. If the player cannot tell them apart, give them the same "
                    + ("number." if first.name == own.name else "name, or in a Gambit file the same number.")
                )


def _last_moves(tree: Tree, owner: int) -> dict[int, object]:
    """The player's own move before each set. With perfect recall, sets that differ in it cannot be one."""
    found: dict[int, object] = {}
    pending: list[object] = [None]
    for node, slot in enumerate(tree.slots):
        last, actions = pending.pop(), tree.actions(node)
        if is_own := tree.owners[node] == owner:
            found.setdefault(slot, last)
        pending += [(slot, action) if is_own else last for action in reversed(actions)]
    return found


class _Reader:
    def __init__(self, players: Sequence[str]) -> None:
        self.tree = Tree(distinct(players, "Player "))
        self.rescaled = 0
        self._players = {name: position for position, name in enumerate(self.tree.players)}
        self._infosets: list[dict[str, int]] = [{} for _ in players]
        self._outcomes: dict[tuple[Any, ...], int] = {}
        self._lotteries: dict[tuple[Any, ...], int] = {}

    def read_nested(self, root: object) -> None:
        pending: list[tuple[object, _Trail | None, int]] = [(root, None, 0)]
        while pending:
            node, trail, depth = pending.pop()
            try:
                if depth > limits.DEPTH:
                    raise InputError(f"the tree is over {limits.DEPTH:,} moves deep, the limit")
                for key, child in reversed(self._add(node)):
                    pending.append((child, (trail, key), depth + 1))
            except InputError as error:
                steps: list[Step] = []
                while trail:
                    trail, key = trail
                    steps += key, "moves"
                raise InputError(error.cause, "root", *reversed(steps), *error.path) from None

    def read_flat(self, nodes: object) -> None:
        if not isinstance(nodes, list | tuple) or not nodes:
            raise InputError(f"expected a list of nodes with the root first, not {quote(nodes)}")
        limits.require(len(nodes), limits.NODES, "nodes")
        used = [True] + [False] * (len(nodes) - 1)
        pending = [0]
        while pending:
            position = pending.pop()
            try:
                for key, child in reversed(self._add(nodes[position])):
                    if type(child) is not int or not 0 <= child < len(nodes) or used[child]:
                        with located("moves", key):
                            child = _unused_position(child, used)
                    used[child] = True
                    pending.append(child)
            except InputError as error:
                raise InputError(error.cause, position, *error.path) from None
        if not all(used):
            raise InputError("no move from the root leads to this node", used.index(False))

    def _add(self, node: object) -> list[tuple[Step, Any]]:
        """Append a node to the tree, and return its moves in the order of its actions."""
        if not isinstance(node, dict):
            raise InputError(f'expected a node, not {quote(node)}; a leaf is written {{"payoffs": [...]}}')
        kind = "payoffs" if "payoffs" in node else "player" if "player" in node else "chance"
        if kind not in node or not _KEYS[kind].issuperset(node):
            raise _stray_key(node, kind)
        moves: list[tuple[Step, Any]] = []
        if kind == "payoffs":
            owner, slot = LEAF, self._outcome(node["payoffs"])
        else:
            actions, moves = _moves(node)
            if kind == "chance":
                owner, slot = CHANCE, self._lottery(actions, node["chance"])
            else:
                owner, slot = self._decision(node, actions)
                if actions != (first := self.tree.infosets[owner][slot].actions):
                    by_action = dict(zip(actions, moves, strict=True))
                    moves = [by_action[action] for action in first]
        self.tree.owners.append(owner)
        self.tree.slots.append(slot)
        if not len(self.tree.owners) & 0xFFFF:
            limits.require(len(self.tree.owners), limits.NODES, "nodes")
            control.checkpoint()
        return moves

    def _outcome(self, payoffs: object) -> int:
        if not isinstance(payoffs, list | tuple) or len(payoffs) != len(self._players):
            wanted = f"a list of {len(self._players)}, one payoff for each player"
            order = f"; their order is {listing(self._players)}" if isinstance(payoffs, Mapping) else ""
            raise InputError(f"expected {wanted}, not {quote(payoffs)}{order}", "payoffs")
        slot = _seen(self._outcomes, payoffs)
        if slot is None:
            self.tree.outcomes.append(_numbers(payoffs, range(len(payoffs)), "payoffs"))
            slot = self._outcomes[tuple(payoffs)] = len(self.tree.outcomes) - 1
        return slot

    def _lottery(self, actions: Sequence[str], chance: object) -> int:
        places: Sequence[Step] = range(len(actions))
        if isinstance(chance, dict):
            named = {read_label(action): value for action, value in chance.items()}
            if named.keys() != set(actions):
                raise InputError(
                    f"the chances are for {listing(named)}, but the moves are {listing(actions)}", "chance"
                )
            chance, places = [named[action] for action in actions], actions
        if not isinstance(chance, list | tuple) or len(chance) != len(actions):
            raise InputError(
                f"expected a chance for each of {len(actions)} moves, not {quote(chance)}", "chance"
            )
        key = (*actions, *chance)
        slot = _seen(self._lotteries, key)
        if slot is None:
            written = [ONE * p for p in _numbers(chance, places, "chance")]
            with located("chance"):
                chances, rescaled = as_distribution(written, "the chances")
            self.rescaled += rescaled
            self.tree.lotteries.append(Lottery(actions, chances))
            slot = self._lotteries[key] = len(self.tree.lotteries) - 1
        return slot

    def _decision(self, node: Mapping[str, Any], actions: Sequence[str]) -> tuple[int, int]:
        player = _label(node, "player")
        owner = self._players.get(player)
        if owner is None:
            cause = unknown("player", player, self._players)
            if slug(player) in ("nature", "chance"):
                cause += '. A random move has "chance", with its probabilities, in place of "player"'
            raise InputError(cause, "player")
        name = _label(node, "infoset")
        infosets = self.tree.infosets[owner]
        slot = self._infosets[owner].setdefault(name, len(infosets)) if name else len(infosets)
        if slot == len(infosets):
            infosets.append(Infoset(name, actions))
        elif actions != infosets[slot].actions and set(actions) != set(infosets[slot].actions):
            raise InputError(
                f"the information set {quote(name)} has the actions {listing(actions)} here, but "
                f"{listing(infosets[slot].actions)} where it first appears",
                "moves",
            )
        return owner, slot


def _label(node: Mapping[str, Any], key: str) -> str:
    value = node.get(key)
    if isinstance(value, str):
        return value
    with located(key):
        return "" if value is None else read_label(value)


def _seen(slots: Mapping[tuple[Any, ...], int], written: Sequence[Any]) -> int | None:
    """The slot of an earlier list that was written the same way, so that it need not be read again.

    A list with a boolean is never looked up: `True == 1` would let it pass as a number.
    """
    try:
        return None if bool in map(type, written) else slots.get(tuple(written))
    except TypeError:
        return None


def _numbers(values: Sequence[Any], places: Sequence[Step], key: str) -> list[Fraction | int]:
    numbers: list[Fraction | int] = []
    for place, value in zip(places, values, strict=True):
        if type(value) is not int or value.bit_length() > 64:
            with located(key, place):
                value = read_number(value)
        numbers.append(value)
    return numbers


def _moves(node: Mapping[str, Any]) -> tuple[Sequence[str], list[tuple[Step, Any]]]:
    moves, names = node.get("moves"), node.get("actions")
    if not isinstance(moves, dict | list | tuple) or not moves:
        raise InputError('this node needs "moves", with at least one move')
    if isinstance(moves, dict):
        if names is not None:
            raise InputError('"actions" goes with a list of moves; these moves have names', "actions")
        return _action_names(list(moves), "moves"), list(moves.items())
    if names is None:
        return numbered(len(moves)), list(enumerate(moves))
    if not isinstance(names, list | tuple) or len(names) != len(moves):
        raise InputError(f"expected a name for each of {len(moves)} moves, not {quote(names)}", "actions")
    return _action_names(names, "actions"), list(enumerate(moves))


def _action_names(names: Sequence[Any], key: str) -> Sequence[str]:
    if set(map(type, names)) != {str}:
        with located(key):
            names = [read_label(name) for name in names]
    return distinct(names)


def _unused_position(written: object, used: Sequence[bool]) -> int:
    position = read_whole(written)
    if not 0 <= position < len(used):
        raise InputError(f"there is no node {quote(position)}; positions run from 0 to {len(used) - 1}")
    if used[position]:
        raise InputError(f"node {position} is reached twice, but a tree has one way to each node")
    return position


def _stray_key(node: Mapping[Any, Any], kind: str) -> InputError:
    known = list(_NODE["properties"])
    for key in node:
        if key not in known:
            return InputError(unknown("key", key, known), str(key))
    if kind not in node:
        return InputError('a node needs "payoffs", "player" or "chance"')
    key = next(key for key in node if key not in _KEYS[kind])
    return InputError(f"a node with {quote(kind)} cannot have {quote(key)} too", key)

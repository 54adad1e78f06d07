"""Games given as payoff tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from cournot.games.core.arrays import is_array, is_frame, read_tensor
from cournot.games.core.game import Game, Spec
from cournot.games.core.model import NUMBER_SCHEMA, Label, Listed
from cournot.games.explicit.frames import frame_spec, frames_spec
from cournot.games.explicit.matchups import with_blanks_covered, with_diagonal_filled
from cournot.games.explicit.pairs import USE_PAIRS, holds_pairs, may_be_pairs, read_pairs
from cournot.games.explicit.rounding import Places, rounded_doubles, settled
from cournot.solver.forms.labels import distinct, numbered
from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import Tensor
from cournot.solver.runtime import limits
from cournot.solver.runtime.errors import InputError, located, quote

_MATRIX = {"type": "array", "items": {"type": "array", "items": NUMBER_SCHEMA}}
_TENSORS = {"type": "array", "items": {"type": "array", "items": {}}}
_TABLE_KEYS = ("matrix", "pairs", "payoffs")


class Normal(Spec):
    """A table of payoffs, for any number of players who choose at once."""

    kind: Literal["normal"] = "normal"
    matrix: Annotated[Any, WithJsonSchema(_MATRIX)] = None
    """The row player's payoffs in a zero-sum game."""
    payoffs: Annotated[Any, WithJsonSchema(_TENSORS)] = None
    """One array for each player, each with one axis for each player."""
    pairs: Annotated[Any, WithJsonSchema(_TENSORS)] = None
    """For two players: rows of cells, each with the row player's payoff and then the column player's."""
    players: Listed[Label] | None = None
    actions: tuple[Listed[Label], ...] | None = None
    """Each player's action names."""
    round: Places | None = None
    """Round every payoff to this many decimal places, so that floating-point error breaks no ties."""

    literal = True
    examples = (
        {"kind": "normal", "matrix": [[-3, 2], [1, -1]]},
        {
            "kind": "normal",
            "players": ["Worker", "Boss"],
            "actions": [["work", "shirk"], ["inspect", "trust"]],
            "payoffs": [[[2, 2], [0, 3]], [[1, 2], [-1, -3]]],
        },
        {"kind": "normal", "pairs": [[[3, 3], [0, 5]], [[5, 0], [1, 1]]]},
    )

    def build(self) -> Game:
        warnings: list[str] = []
        spec = self.without_frames(warnings)
        table = labelled_table(spec._tensors(warnings), spec.players, spec.actions)
        return Game(settled(table, self.round, warnings), warnings)

    def without_frames(self, warnings: list[str]) -> Normal:
        """pandas frames bring their labels, which serve where the spec has none."""
        tables = {key: table for key in _TABLE_KEYS if (table := getattr(self, key)) is not None}
        if len(tables) != 1:
            return self
        ((key, table),) = tables.items()
        given = table if key == "payoffs" else [table]
        if not (isinstance(given, list | tuple) and given and all(map(is_frame, given))):
            return self
        spec = frames_spec(table, warnings) if key == "payoffs" else frame_spec(table, warnings)
        if key == "pairs" and "matrix" in spec:
            spec["pairs"] = spec.pop("matrix")
        return Normal.read(spec | {name: own for name, own in self if own is not None and name != key})

    def _tensors(self, warnings: list[str]) -> list[Tensor]:
        given = [key for key in _TABLE_KEYS if getattr(self, key) is not None]
        if len(given) != 1:
            raise InputError(
                'give one of "matrix", for a zero-sum game; "pairs", with two payoffs in each cell; '
                'and "payoffs", an array per player'
            )
        with located(key := given[0]):
            data = getattr(self, key)
            if key == "payoffs":
                return self._arrays(warnings)
            covered = with_blanks_covered(data)
            if key == "matrix" and holds_pairs(covered or data):
                arrays = 'an array for each player under "payoffs", or in a tuple'
                raise InputError(f"expected a number, not a list; {USE_PAIRS}, and {arrays}", 0, 0)
            tensors = read_pairs(covered or data) if key == "pairs" else [self._array(covered or data, 2)]
            if covered:
                tensors = with_diagonal_filled(tensors, warnings)
        return tensors if key == "pairs" else [tensors[0], -tensors[0]]

    def _array(self, data: Any, players: int) -> Tensor:
        return read_tensor(data if self.round is None else rounded_doubles(data, self.round), players)

    def _arrays(self, warnings: list[str]) -> list[Tensor]:
        if not is_array(self.payoffs) or not len(self.payoffs):
            raise InputError(f"expected a list with one array for each player, not {quote(self.payoffs)}")
        count = len(self.payoffs)
        if holds_pairs(self.payoffs) and (count != 2 or self._names_fit_pairs()):
            raise InputError(f'"payoffs" takes one array for each player; {USE_PAIRS}')
        limits.require(count, limits.PLAYERS, "players")
        tensors: list[Tensor] = []
        for player, array in enumerate(self.payoffs):
            with located(player):
                tensors.append(self._array(array, count))
                if tensors[-1].shape != tensors[0].shape:
                    own, first = ("×".join(map(str, tensors[i].shape)) for i in (-1, 0))
                    raise InputError(f"this array is {own}, but the first player's is {first}")
        if may_be_pairs(tensors):
            warnings.append(
                f'"payoffs" was read as one table for each player. If it lists cells, {USE_PAIRS}.'
            )
        return tensors

    def _names_fit_pairs(self) -> bool:
        """Two arrays of n×2 have the shape of two rows of n pairs, but the actions' names can tell."""
        width = len(next(iter(self.payoffs)))
        return width != 2 and list(map(len, self.actions or ())) == [2, width]


def labelled_table(
    payoffs: Sequence[Tensor],
    players: Sequence[str] | None = None,
    actions: Sequence[Sequence[str]] | None = None,
) -> Table:
    """A table with default names for what has none, and distinct names for what is repeated."""
    shape = payoffs[0].shape
    if players is None:
        players = ("Row", "Column") if len(shape) == 2 else [""] * len(shape)
    if actions is None:
        actions = [numbered(length) for length in shape]
    if len(players) != len(shape):
        raise InputError(f"{len(players)} names for {len(shape)} players", "players")
    if len(actions) != len(shape):
        raise InputError(f"{len(actions)} lists of names for {len(shape)} players", "actions")
    for player, (names, length) in enumerate(zip(actions, shape, strict=True)):
        if len(names) != length:
            raise InputError(f"{len(names)} names for {length} actions", "actions", player)
    return Table(distinct(players, "Player "), [distinct(names) for names in actions], payoffs)

"""How often each action was observed: shaped as a profile, or as the rows of a CSV file or a frame."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from typing import Any

from cournot.api.core.call import find_name
from cournot.api.core.inputs import read_bytes, read_chart, read_data
from cournot.games.core.arrays import is_array, is_frame
from cournot.games.core.game import Game
from cournot.games.core.model import read_label, slug
from cournot.games.core.numbers import read_number
from cournot.games.explicit.cells import is_payoff
from cournot.games.formats.detection import is_spec
from cournot.solver.forms.strategic import StrategicForm
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, listing, located, quote

_MOST = 10**15
_COUNTS = ("count", "counts", "n", "frequency")
_ROW_NUMBERS = ("", "index", "id", "trial", "round", "period", "subject", "session")
_SETS = ("infoset", "information-set", "at")
_LAYOUTS = 'columns named "player", "action" and, for a tree, "infoset"; or a column for each player'


def counts_argument(text: str) -> Any:
    """The command line's: JSON written out, or the path of a JSON, YAML, CSV or Excel file."""
    if not text.lstrip().startswith(("{", "[")):
        text = read_chart(read_bytes(text), numeric=False)
    return read_data(text) if is_spec(text) else text


def read_counts(game: Game, data: Any, warnings: list[str]) -> list[list[float]]:
    """By player and sequence. What is not mentioned was never observed."""
    tally = _Tally(game)
    if isinstance(data, Mapping):
        tally.add_profile(data)
    else:
        warnings += tally.add_rows(*_table(data))
    if not any(map(any, tally.counts)):
        raise InputError("there are no observations")
    if any(0 < count < 1 for own in tally.counts for count in own) and max(map(max, tally.counts)) <= 1:
        warnings.append("These counts look like shares. The standard error needs numbers of observations.")
    return tally.counts


def _table(data: Any) -> tuple[Sequence[Any], list[tuple[str, Sequence[Any]]]]:
    """The header, and each row with its place in words."""
    if is_frame(data):
        data = data.reset_index().to_dict("records")
    if isinstance(data, str):
        if data.lower().endswith((".csv", ".tsv", ".xlsx", ".txt")) and "\n" not in data:
            raise InputError(f"expected the text of a CSV file, not its name, {quote(data)}")
        from cournot.games.formats.tables.delimited import read_rows, unguarded

        header, *rows = [
            (f"line {line}", list(map(unguarded, cells))) for line, cells in read_rows(data)
        ] or [("", [])]
        return header[1], list(rows)
    if isinstance(data, list | tuple) and all(isinstance(row, Mapping) for row in data):
        names = list(dict.fromkeys(name for row in data for name in row))
        return names, [(f"row {number}", list(map(row.get, names))) for number, row in enumerate(data, 1)]
    raise InputError(f"expected counts shaped as a profile, or a table of them, not {quote(data)}")


def _unread_counts(names: Sequence[str], used: Set[str | None], rows: Sequence[Sequence[Any]]) -> list[int]:
    """The ignored columns of numbers that may be counts, by their names or since no observation repeats."""
    read = [column for column, name in enumerate(names) if name in used]
    repeats = len({str([row[column] for column in read if column < len(row)]) for row in rows}) < len(rows)
    return [
        column
        for column, name in enumerate(names)
        if name not in used and name not in _ROW_NUMBERS
        if not repeats or not {"count", "counts", "freq", "frequency"}.isdisjoint(name.split("-"))
        if all(column < len(row) and is_payoff(str(row[column])) for row in rows)
    ]


class _Tally:
    def __init__(self, game: Game) -> None:
        assert isinstance(game.form, StrategicForm)
        self._game, self._treeplexes = game, game.form.treeplexes
        self.counts = [[0.0] * treeplex.size for treeplex in self._treeplexes]

    def add_profile(self, data: Mapping[Any, Any]) -> None:
        for name, own in data.items():
            with located(str(name)):
                player = self._player(name)
                if self._game.form.simultaneous:
                    self._add_actions(player, 0, own)
                    continue
                if not isinstance(own, Mapping):
                    raise InputError(f"expected {{infoset: {{action: count}}}}, not {quote(own)}")
                for infoset, counts in own.items():
                    with located(str(infoset)):
                        self._add_actions(player, self._infoset(player, infoset), counts)

    def _add_actions(self, player: int, infoset: int, data: Any) -> None:
        actions = self._treeplexes[player].actions(infoset)
        # A pandas series is matched by its labels, like a mapping.
        if not hasattr(data, "items") and not (is_array(data) and len(data) == len(actions)):
            raise InputError(f"expected the counts of {len(actions)} actions, not {quote(data)}")
        for action, count in data.items() if hasattr(data, "items") else zip(actions, data, strict=True):
            with located(str(action)):
                self._add(player, infoset, action, count)

    def add_rows(self, header: Sequence[Any], rows: Sequence[tuple[str, Sequence[Any]]]) -> list[str]:
        """Returns warnings. Other columns are ignored, and with no count a row is one observation."""
        names = [slug(str(name)) for name in header]
        players = [slug(name) for name in self._game.players]
        if {"player", "action"} <= set(names):
            movers = []
        elif not (movers := [p for p, name in enumerate(players) if name in names]):
            raise InputError(f"expected {_LAYOUTS}; the columns are {listing(map(str, header)) or 'missing'}")
        count, infoset = (
            next((n for n in own if n in names and n not in players), None) for own in (_COUNTS, _SETS)
        )
        used = {"player", "action", count, infoset, *(players[p] for p in movers)}
        if twice := [name for name, times in Counter(names).items() if times > 1 and name in used]:
            raise InputError(f"there are two columns named {quote(twice[0])}")
        for place, cells in control.watched(rows):
            row = dict(zip(names, cells, strict=False))
            try:
                if len(cells) > len(names):
                    raise InputError(f"there are {len(cells)} cells, but only {len(names)} headings")
                for name in [players[p] for p in movers] or ["player", "action"]:
                    if row.get(name) in (None, ""):
                        raise InputError(f"the cell under {quote(header[names.index(name)])} is empty")
                moves = [(p, row.get(players[p])) for p in movers] or [
                    (self._player(row.get("player")), row.get("action"))
                ]
                for player, action in moves:
                    at = self._infoset(player, row.get(infoset) if infoset else None)
                    self._add(player, at, action, row.get(count) if count else 1)
            except InputError as error:
                raise InputError(f"{place}: {error.cause}") from None
        warnings = [
            f"No column is named {quote(name)}, so none of that player's actions were counted."
            for player, name in enumerate(self._game.players)
            if movers and player not in movers and len(self._treeplexes[player])
        ]
        if not count and (doubtful := _unread_counts(names, used, [cells for _, cells in rows])):
            which = listing(str(header[column]) for column in doubtful)
            warnings.append(f'Each row was counted once. If {which} holds the counts, name it "count".')
        return warnings

    def _player(self, name: object) -> int:
        return find_name("player", read_label(name), self._game.players)

    def _infoset(self, player: int, name: object) -> int:
        if self._game.form.simultaneous or (name in (None, "") and len(self._treeplexes[player]) == 1):
            return 0
        if name in (None, ""):
            raise InputError(
                f'{quote(self._game.players[player])} has several information sets; name one in "infoset"'
            )
        return self._game.notation.read_infoset(player, read_label(name))

    def _add(self, player: int, infoset: int, action: object, count: object) -> None:
        treeplex, number = self._treeplexes[player], read_number(count)
        if not 0 <= number <= _MOST:
            raise InputError(f"a count runs from 0 to {_MOST:.0e}, and this is {quote(count)}")
        position = find_name("action", read_label(action), tuple(treeplex.actions(infoset)))
        self.counts[player][treeplex.starts[infoset] + position] += float(number)

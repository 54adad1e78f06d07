"""pandas frames as specs, with their labels as the names of actions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cournot.games.core.arrays import is_array
from cournot.games.explicit.cells import CellError, is_payoff, read_cells, rough_values
from cournot.games.explicit.matchups import is_blank
from cournot.games.explicit.profiles import READ_AS_LONG, Profiles, payoff_columns, whose_payoffs
from cournot.games.explicit.summaries import summaries_named, sums_up
from cournot.solver.runtime.errors import InputError, listing, quote


def frame_spec(frame: Any, warnings: list[str]) -> dict[str, Any]:
    """A zero-sum game if each cell is a number, and else a game with a pair in each cell.

    A frame in long form, or one that was pivoted from it, may hold each player's payoffs.
    """
    if spec := _long_spec(frame, warnings) or _pivoted_spec(frame, warnings):
        return spec
    frame = _labelled(frame)
    _warn_of_summaries(frame, warnings)
    return {"kind": "normal", **_table(_cells(frame)), **_names(frame)}


def _table(cells: Any) -> dict[str, Any]:
    if isinstance(cells, list):
        cells = _parsed(cells)
    paired = isinstance(cells, list) and bool(cells) and any(map(is_array, cells[0]))
    return {"pairs" if paired else "matrix": cells}


def frames_spec(frames: Sequence[Any], warnings: list[str]) -> dict[str, Any]:
    """One frame for each player. Cells are matched by their labels, as pandas itself would match them."""
    first, *others = map(_labelled, frames)
    _warn_of_summaries(first, warnings)
    payoffs = [_cells(first)]
    for player, frame in enumerate(others, 1):
        if not (frame.index.equals(first.index) and frame.columns.equals(first.columns)):
            for wanted, own in zip(first.axes, frame.axes, strict=True):
                if set(own) != set(wanted) or not (own.is_unique and wanted.is_unique):
                    raise InputError(
                        f"this frame has the labels {listing(map(str, own))}, but the first player's has "
                        f"{listing(map(str, wanted))}",
                        "payoffs",
                        player,
                    )
            frame = frame.loc[first.index, first.columns]
        payoffs.append(_cells(frame))
    return {"kind": "normal", "payoffs": payoffs, **_names(first)}


def _long_spec(frame: Any, warnings: list[str]) -> dict[str, Any] | None:
    """The actions are the first columns, or the named levels of the index."""
    levels = list(frame.index.names) if frame.index.nlevels > 1 else []
    if not levels and (frame.index.dtype.kind not in "iu" or frame.index.name is not None):
        return None
    if list(frame.columns[:1]) == ["Unnamed: 0"]:
        frame = frame.iloc[:, 1:]
    headings = [*levels, *frame.columns]
    count = max(len(headings) // 2, 2)
    if len(headings) not in (3, 2 * count) or len(levels) not in (0, count) or frame.columns.name is not None:
        return None
    if 2 ** (count - 1) > len(frame) or not all(isinstance(heading, str) for heading in headings):
        return None
    actions = frame.index if levels else frame.iloc[:, :count].itertuples(index=False)
    profiles = Profiles([tuple(map(str, profile)) for profile in actions])
    need = "each profile of actions needs one row of this frame"
    if not profiles.is_long_form(headings, warnings, need, indexed=bool(levels)):
        return None
    players, paid = headings[:count], headings[count:]
    ordered = frame.iloc[list(profiles.rows_in_table_order()), -len(paid) :]
    arrays = [ordered.iloc[:, at].to_numpy().reshape(profiles.shape) for at in payoff_columns(players, paid)]
    table, whose = {"payoffs": arrays}, whose_payoffs(players, paid)
    if len(arrays) == 1:
        table = _table(arrays[0].tolist() if arrays[0].dtype == object else arrays[0])
        zero_sum = "matrix" in table
        whose = f"{whose} in a zero-sum game" if zero_sum else f"{quote(players[0])} gets the first of a pair"
    warnings.append(
        f"{READ_AS_LONG}, so {whose}. If the rows are one player's actions, pass frame.to_numpy()."
    )
    return {"kind": "normal", **table, "players": players, "actions": profiles.actions}


def _pivoted_spec(frame: Any, warnings: list[str]) -> dict[str, Any] | None:
    """`pivot` puts two columns of payoffs side by side, under a level of headings that has no name."""
    if frame.columns.nlevels != 2 or frame.columns.names[0] is not None:
        return None
    players, paid = [frame.index.name, frame.columns.names[1]], list(frame.columns.unique(0))
    if len(paid) != 2 or not all(isinstance(name, str) for name in (*players, *paid)):
        return None
    warnings.append(
        f"The two groups of columns were read as the players' payoffs, so {whose_payoffs(players, paid)}. If "
        "each column is an action, pass frame.to_numpy()."
    )
    return frames_spec([frame[paid[at]] for at in payoff_columns(players, paid)], warnings)


def _warn_of_summaries(frame: Any, warnings: list[str]) -> None:
    """Such as the margins of `pivot_table`."""
    for noun, axis in zip(("row", "column"), frame.axes, strict=True):
        last = len(axis) - 1
        if last > 1 and summaries_named(name := str(axis[last])):
            own = frame.T if noun == "row" else frame
            lines = [rough_values(map(str, line)) for line in own.itertuples(index=False)]
            if sums_up(name, lines, last, last):
                warnings.append(
                    f"The {noun} {quote(name)} was read as an action. If it sums up the others, drop it."
                )


def _is_counter(axis: Any) -> bool:
    """The 0, 1, 2 that pandas gives an axis with no labels."""
    return type(axis).__name__ == "RangeIndex" and (axis.start, axis.step, axis.name) == (0, 1, None)


def _labelled(frame: Any) -> Any:
    """`read_csv` leaves the actions' names in the first column, unless it is told otherwise."""
    if frame.shape[1] > 1 and _is_counter(frame.index):
        first = frame.iloc[:, 0]
        if first.name == "Unnamed: 0" or all(isinstance(cell, str) and not is_payoff(cell) for cell in first):
            return frame.iloc[:, 1:].set_axis(first.tolist())
    return frame


def _cells(frame: Any) -> Any:
    """Columns of different types are taken one by one, since a common type could round them."""
    if len(set(frame.dtypes)) == 1 and (array := frame.to_numpy()).dtype.kind in "iuf":
        return array
    columns = [list(frame.iloc[:, column].array) for column in range(frame.shape[1])]
    return [list(row) for row in zip(*columns, strict=True)]


def _parsed(cells: list[list[Any]]) -> list[list[Any]]:
    """Text in every cell is read as a CSV file's would be."""
    written = [cell for row in cells for cell in row]
    if not all(isinstance(cell, str) and not is_blank(cell) for cell in written):
        return cells
    doubts: list[str] = []
    try:
        parts = read_cells(written, ",", None, None, doubts)
    except CellError as error:
        raise InputError(error.cause, *divmod(written.index(error.cell), len(cells[0]))) from None
    if doubts:
        return cells  # Strict reading will refuse what is in doubt.
    return [[parts[cell] if len(parts[cell]) == 2 else parts[cell][0] for cell in row] for row in cells]


def _names(frame: Any) -> dict[str, Any]:
    actions = [[""] * len(axis) if _is_counter(axis) else list(map(str, axis)) for axis in frame.axes]
    players = [axis.name for axis in frame.axes]
    named = all(isinstance(name, str) for name in players)
    return {"actions": actions, "players": players} if named else {"actions": actions}

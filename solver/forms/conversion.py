"""A table seen as a sequence form and a tree seen as a table, so that each method is written once."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from typing import Any

from cournot.solver.exact.numbers import Scaled
from cournot.solver.forms.base import Form
from cournot.solver.forms.reduced import Reduced, reduced_form
from cournot.solver.forms.sequence import SequenceForm
from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import Tensor
from cournot.solver.forms.treeplex import Treeplex
from cournot.solver.runtime import control

MOST_PAYOFFS = 2_000_000
"""The most payoffs in a tree's reduced normal form."""


def as_sequence_form(form: Form[Any]) -> SequenceForm:
    """A table's cells become the entries, row by row."""
    if isinstance(form, SequenceForm):
        return form
    assert isinstance(form, Table)
    payoffs = tuple(Scaled(tensor.cells, tensor.denominator) for tensor in form.payoffs)
    size = stride = math.prod(form.shape)
    sequences = []
    for length in form.shape:
        stride //= length
        run: list[int] = []
        for sequence in range(1, length + 1):
            run += [sequence] * stride
        sequences.append(run * (size // len(run)))
    return SequenceForm(form.players, form.treeplexes, tuple(sequences), Scaled([1] * size, 1), payoffs)


def as_table(form: Form[Any]) -> Reduced:
    """A tree's reduced normal form. A table is its own."""
    if isinstance(form, SequenceForm):
        return reduced_form(form, MOST_PAYOFFS)
    assert isinstance(form, Table)
    return Reduced(form, tuple([(action + 1,) for action in range(length)] for length in form.shape))


def plan_of(treeplex: Treeplex, strategies: Sequence[Sequence[int]], weights: Iterable[int]) -> list[int]:
    """The plan that a mixture of pure strategies amounts to, in its lowest terms."""
    plan = [0] * treeplex.size
    for sequences, weight in zip(strategies, weights, strict=True):
        for sequence in (0, *sequences) if weight else ():
            plan[sequence] += weight
    unit = math.gcd(*plan)
    return [weight // unit for weight in plan]


def strictly_competitive(form: Form[Any]) -> bool:
    """Whether some shift and scale of the payoffs make this a zero-sum game of two players."""
    return zero_sum_payoffs(form) is not None


def zero_sum_payoffs(form: Form[Any]) -> Tensor | list[int] | None:
    """In a strictly competitive game, the first player's normalised payoffs. None in any other game."""
    if len(form.players) != 2:
        return None
    if isinstance(form, Table):
        if not _may_be_opposed(*form.payoffs):
            return None
        first = form.payoffs[0].normalised()
        second = -form.payoffs[1]
        return first if second is form.payoffs[0] or first.same_cells(second.normalised()) else None
    assert isinstance(form, SequenceForm)
    own, other = (payoffs.numerators for payoffs in form.payoffs)
    gains, losses = form.normalised(own), [-payoff for payoff in other]
    return gains if losses == own or gains == form.normalised(losses) else None


def _may_be_opposed(first: Tensor, second: Tensor) -> bool:
    """Whether the payoffs of three cells lie on a line, which in most tables they do not."""
    (a, b, c), (x, y, z) = (own.sample([0, own.size // 2, own.size - 1]) for own in (first, second))
    return (b - a) * (z - x) == (c - a) * (y - x)


def payoff_range(form: Form[Any], player: int) -> Fraction:
    """The player's greatest payoff less the least."""
    if isinstance(form, Table):
        tensor = form.payoffs[player]
        worst, best = tensor.extremes()
        return Fraction(best - worst, tensor.denominator)
    assert isinstance(form, SequenceForm)
    values = endings(form, form.payoffs[player])
    return max(values) - min(values)


def endings(form: SequenceForm, payoffs: Scaled) -> set[Fraction]:
    """The distinct payoffs at the game's endings: each entry's payoff, divided by its chance."""
    chances, unit = form.chances
    pairs = set(zip(payoffs.numerators, chances, strict=True))
    return {Fraction(payoff * unit, chance * payoffs.denominator) for payoff, chance in pairs}


def total_payoffs(form: SequenceForm, players: Iterable[int]) -> Scaled:
    """The sum of these players' payoffs, by entry."""
    chosen = [form.payoffs[player] for player in players]
    unit = math.lcm(*(own.denominator for own in chosen))
    columns = [[value * (unit // own.denominator) for value in own.numerators] for own in chosen]
    return Scaled(list(map(sum, zip(*columns, strict=True))), unit)


def utilities_to(form: Form[Any], player: int, mover: int, plans: Mapping[int, Scaled]) -> Scaled:
    """What each of the mover's sequences adds to the player's payoff."""
    if isinstance(form, Table):
        return Table(form.players, form.actions, [form.payoffs[player]] * 2).utilities(mover, plans)
    entries = as_sequence_form(form)
    return replace(entries, payoffs=(entries.payoffs[player],) * 2).utilities(mover, plans)


def payoff_rows(table: Table, player: int) -> list[list[int]]:
    """The player's normalised payoffs: a row for each action, over the others' combinations of actions."""
    cells, count = table.payoffs[player].normalised().cells, table.shape[player]
    run = math.prod(table.shape[player + 1 :])
    if run == 1:
        return [cells[action::count] for action in range(count)]
    starts = [range(action * run, len(cells), count * run) for action in range(count)]
    return [[cell for start in own for cell in cells[start : start + run]] for own in starts]


def cells_within(table: Table, kept: Sequence[Sequence[int]]) -> list[int]:
    """The positions, row by row, of the cells in which each player takes one of these actions."""
    places = [0]
    for length, own in zip(table.shape, kept, strict=True):
        places = [place * length + action for place in control.watched(places) for action in own]
    return places


def subtable(table: Table, kept: Sequence[Sequence[int]]) -> Table:
    """The game with only these actions of each player."""
    places = cells_within(table, kept)
    shape = list(map(len, kept))
    payoffs = [
        Tensor(shape, [own.cells[place] for place in places], own.denominator)
        for own in control.watched(table.payoffs)
    ]
    actions = [[names[action] for action in own] for names, own in zip(table.actions, kept, strict=True)]
    return Table(table.players, actions, payoffs)


def restricted(form: SequenceForm, kept: Sequence[Sequence[bool]]) -> SequenceForm:
    """The game with only the sequences that each player keeps, in their order. No information set may
    follow one that is dropped.
    """
    places = [{old: new for new, old in enumerate(compress(range(len(own)), own))} for own in kept]
    treeplexes = tuple(
        Treeplex(
            old.names,
            [list(compress(old.actions(i), own[span.start : span.stop])) for i, span in enumerate(old.spans)],
            [place[parent] for parent in old.parents],
        )
        for old, own, place in zip(form.treeplexes, kept, places, strict=True)
    )
    inside = [all(map(dict.__contains__, places, entry)) for entry in zip(*form.sequences, strict=True)]
    chances, *payoffs = (
        Scaled(list(compress(numerators, inside)), unit) for numerators, unit in (form.chances, *form.payoffs)
    )
    sequences = tuple(
        [place[sequence] for sequence in compress(own, inside)]
        for own, place in zip(form.sequences, places, strict=True)
    )
    return SequenceForm(form.players, treeplexes, sequences, chances, tuple(payoffs))

"""The roles in a game: the groups of players who could change places.

Two players can change places if they have the same moves, matched by position, and if exchanging their
strategies exchanges their payoffs and leaves everyone else's alone. Each player's payoffs are compared up to
a shift and a scale. Such a game has an equilibrium in which the players of a role play alike (Nash 1951).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import eq

from cournot.solver.forms.sequence import SequenceForm
from cournot.solver.forms.strategic import StrategicForm
from cournot.solver.forms.table import Table
from cournot.solver.runtime import control

Roles = Sequence[Sequence[int]]
"""The players of each role, rising. Every player is in one role."""

_Mirrors = Callable[[int, int, int, int], bool]
"""(one, other, a, b): whether one's payoffs become the other's when the players a and b change places."""


def roles_of(form: StrategicForm) -> Roles:
    mirrors = _in_a_table(form) if isinstance(form, Table) else _in_a_tree(form)

    def interchangeable(a: int, b: int) -> bool:
        first, second = form.treeplexes[a], form.treeplexes[b]
        if first.starts != second.starts or list(first.parents) != list(second.parents):
            return False
        bystanders = control.watched(player for player in form.others(a) if player != b)
        return mirrors(a, b, a, b) and all(mirrors(player, player, a, b) for player in bystanders)

    roles: list[list[int]] = []
    for player in range(len(form.players)):
        if role := next((role for role in roles if interchangeable(role[-1], player)), None):
            role.append(player)
        else:
            roles.append([player])
    return roles


def separate_roles(form: StrategicForm) -> Roles:
    """A role for each player, which assumes no symmetry."""
    return [[player] for player in range(len(form.players))]


def _in_a_table(table: Table) -> _Mirrors:
    normalised = cache(lambda player: table.payoffs[player].normalised())
    return lambda one, other, a, b: normalised(one).mirrors(normalised(other), a, b)


def _in_a_tree(form: StrategicForm) -> _Mirrors:
    assert isinstance(form, SequenceForm)
    normalised = cache(lambda player: form.normalised(form.payoffs[player].numerators))
    positions = cache(lambda: {own: at for at, own in enumerate(zip(*form.sequences, strict=True))})

    @lru_cache(maxsize=1)
    def images(a: int, b: int) -> list[int] | None:
        """The entry that each one becomes when the two players change places, if each becomes one."""
        swapped = list(form.sequences)
        swapped[a], swapped[b] = swapped[b], swapped[a]
        try:
            return list(map(positions().__getitem__, zip(*swapped, strict=True)))
        except KeyError:
            return None

    def mirrors(one: int, other: int, a: int, b: int) -> bool:
        entries = images(a, b)
        return entries is not None and all(
            map(eq, normalised(one), map(normalised(other).__getitem__, entries))
        )

    return mirrors

"""A Lemke–Howson path in integers, for small tables and for any where floats fail.

A best-reply polytope is dense, so its tableau is a list of rows with a column for each label that is not
basic. All its entries share one denominator, the last pivot, by which the next step divides exactly
(Edmonds 1967). Ties are broken by the lexicographic rule, as in `exact/tableau.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import cycle

from cournot.solver.forms.tensor import Tensor
from cournot.solver.forms.treeplex import Behaviour
from cournot.solver.methods.common.bimatrix import Pair, mixture
from cournot.solver.runtime import control


def end_of_path(first: Tensor, second: Tensor) -> Pair:
    """The equilibrium that is reached by dropping label 0. Both players' payoffs are normalised."""
    height, width = first.shape
    rows, columns = range(height), range(height, height + width)
    sides = _Polytope(zip(*second.rows(), strict=True), columns, rows), _Polytope(first.rows(), rows, columns)
    label = 0
    for side in cycle(sides):
        control.checkpoint()
        if (label := side.enter(label)) == 0:
            break
    return {0: sides[0].vertex(), 1: sides[1].vertex()}


class _Polytope:
    """(A + 1) v + slack = 1. A row's last entry is the value of its basic label."""

    def __init__(self, payoffs: Iterable[Sequence[int]], slacks: range, variables: range) -> None:
        self._rows = [[*[cell + 1 for cell in row], 1] for row in payoffs]
        self._slacks, self._variables = slacks, variables
        self._basic, self._nonbasic, self._denominator = list(slacks), list(variables), 1

    def enter(self, label: int) -> int:
        """Bring a label into the basis, and return the one that leaves."""
        rows, column, old = self._rows, self._nonbasic.index(label), self._denominator
        leaving = self._leaving(column)
        source = rows[leaving]
        pivot = self._denominator = source[column]
        for i, row in enumerate(rows):
            if i != leaving:
                if not i % 32:
                    control.checkpoint()
                factor = row[column]
                rows[i] = [(a * pivot - factor * b) // old for a, b in zip(row, source, strict=True)]
                rows[i][column] = -factor
        source[column] = old
        self._basic[leaving], self._nonbasic[column] = label, self._basic[leaving]
        return self._nonbasic[column]

    def _leaving(self, column: int) -> int:
        tied = self._least([i for i, row in enumerate(self._rows) if row[column] > 0], -1, column)
        slacks = iter(self._slacks)
        while len(tied) > 1:
            if (slack := next(slacks)) in self._nonbasic:
                tied = self._least(tied, self._nonbasic.index(slack), column)
            else:  # Its column is positive in its own row, and zero in the rest.
                tied = [i for i in tied if self._basic[i] != slack]
        return tied[0]

    def _least(self, candidates: list[int], top: int, bottom: int) -> list[int]:
        """The rows with the least ratio of these two columns."""
        least, above, below = [], 1, 0
        for i in candidates:
            row = self._rows[i]
            if (difference := row[top] * below - above * row[bottom]) < 0:
                least, above, below = [i], row[top], row[bottom]
            elif difference == 0:
                least.append(i)
        return least

    def vertex(self) -> Behaviour:
        values = {label: row[-1] for label, row in zip(self._basic, self._rows, strict=True)}
        return mixture([values.get(label, 0) for label in self._variables])

"""What the methods for two-player tables share: best-reply polytopes, and exact play on a guessed basis.

With payoffs A ≥ 0, the column player's mixtures y, scaled by 1 / (value + 1), form the polytope
(A + 1) y ≤ 1, y ≥ 0. A basis picks equally many rows and columns, and fixes y by equality in those rows.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cournot.solver.exact.numbers import ONE, Scaled
from cournot.solver.exact.tableau import CONSTANT, Tableau
from cournot.solver.forms.tensor import Tensor
from cournot.solver.forms.treeplex import Behaviour

if TYPE_CHECKING:
    from numpy.typing import NDArray

Pair = Mapping[int, Behaviour]


def polytope(matrix: Iterable[Sequence[int]], slacks: int, variables: int) -> Tableau:
    """Row i has the slack `slacks + i`, and column j is the variable `variables + j`."""
    rows = [
        {**{j: cell + 1 for j, cell in enumerate(row, variables)}, i: 1, CONSTANT: 1}
        for i, row in enumerate(matrix, slacks)
    ]
    return Tableau(rows, range(slacks, slacks + len(rows)))


def mixture(weights: list[int]) -> Behaviour:
    return [ONE, *Scaled(weights, sum(weights)).fractions()]


def on_basis(first: Tensor, second: Tensor, rows: list[int], columns: list[int]) -> Pair | None:
    """The mixtures on these rows and columns that equalise `first` over the rows and `second` over
    the columns. None if there are none.
    """
    import numpy as np

    if len(rows) != len(columns) or not rows:
        return None
    down, across = np.array(rows), np.array(columns)
    if not (y := _equaliser(first, (down[:, None], across), 1)):
        return None
    # A system and its transpose have one determinant.
    if not (x := _equaliser(second, (down, across[:, None]), y.denominator if second is first else 1)):
        return None
    return {0: _spread(x, rows, first.shape[0]), 1: _spread(y, columns, first.shape[1])}


def _equaliser(payoffs: Tensor, square: Sequence[NDArray[Any]], expected: int) -> Scaled | None:
    """The z ≥ 0 with (A + 1) z = 1 on this square of cells, whose denominator may be near `expected`."""
    from cournot.solver.exact import lifting
    from cournot.solver.exact.reconstruction import DIGIT_BITS

    solution, size = None, len(square[0])
    if lifting.is_worthwhile(size):
        limbs = payoffs.digits(square, DIGIT_BITS)
        limbs[0] += 1
        solution = (expected > 1 and lifting.lift(limbs, expected)) or lifting.lift(limbs)
    if solution is None:
        from cournot.solver.exact.dense import solve_dense

        solution = solve_dense((payoffs.at(square) + 1).ravel().tolist(), [1] * size)
    return solution if solution and min(solution.numerators) >= 0 else None


def _spread(solution: Scaled, support: list[int], actions: int) -> Behaviour:
    weights = [0] * actions
    for action, weight in zip(support, solution.numerators, strict=True):
        weights[action] = weight
    return mixture(weights)

"""Minimax strategies of a zero-sum table, by one linear program (Dantzig 1951).

The program is max Σ y subject to (A + 1) y ≤ 1, y ≥ 0. Its solution gives the column player's mixture, and
its dual the row player's. A small table is pivoted exactly. For a larger one, floats guess the optimal
basis, which is then solved in integers.
"""

from __future__ import annotations

from collections.abc import Iterator

from cournot.solver.exact.numbers import Scaled
from cournot.solver.forms.tensor import SMALL, Tensor
from cournot.solver.methods.common.bimatrix import Pair, mixture, on_basis, polytope


def candidates(payoffs: Tensor) -> Iterator[Pair]:
    """`payoffs` are the row player's, normalised."""
    if payoffs.size <= SMALL:
        yield _by_exact_tableau(payoffs)
        return
    from cournot.solver.methods.lp.matrix_bases import guesses

    for rows, columns in guesses(payoffs):
        if pair := on_basis(payoffs, payoffs, rows, columns):
            yield pair
    yield _by_exact_simplex(payoffs, rows, columns)


def _by_exact_tableau(payoffs: Tensor) -> Pair:
    height, width = payoffs.shape
    tableau = polytope(payoffs.rows(), 0, height)
    tableau.rows.append(dict.fromkeys(range(height, height + width), -1))
    while True:
        costs = tableau.rows[-1]
        entering = min((j for j in costs if j >= 0), key=costs.__getitem__)
        if costs[entering] >= 0:
            prices = mixture([costs.get(slack, 0) for slack in range(height)])
            values = tableau.values()
            weights = Scaled.of([values.get(column, 0) for column in range(height, height + width)])
            return {0: prices, 1: mixture(weights.numerators)}
        leaving = tableau.leaving(entering)
        assert leaving is not None, "the polytope is bounded"
        tableau.pivot(leaving, entering)


def _by_exact_simplex(payoffs: Tensor, rows: list[int], columns: list[int]) -> Pair:
    """Go on from the basis where floats stopped."""
    from cournot.solver.exact.lp.program import LinearProgram
    from cournot.solver.exact.lp.simplex import finish

    height, width = payoffs.shape
    program = LinearProgram(width, dict.fromkeys(range(width), 1))
    for row in payoffs.rows():
        program.at_most({j: cell + 1 for j, cell in enumerate(row)}, 1)
    optimum = finish(program, {*columns, *(width + i for i in set(range(height)) - set(rows))})
    return {0: mixture(optimum.dual.numerators), 1: mixture(optimum.primal.numerators)}

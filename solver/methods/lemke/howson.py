"""One equilibrium of a general-sum table, by Lemke and Howson's algorithm (1964).

A pure equilibrium is taken if there is one. Otherwise the algorithm drops one label, and pivots in the two
players' best-reply polytopes in turn until that label is picked up again. In a large table it does so in
floats, and the last basis is solved exactly. Exact pivoting serves small tables, and any where floats fail.

With m rows, labels 0 to m − 1 are the rows and the rest the columns. A label names a player's probability in
that player's own polytope, and the action's slack in the other's.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

from cournot.solver.exact.numbers import ONE, ZERO
from cournot.solver.forms.table import Table
from cournot.solver.forms.tensor import SMALL, Tensor
from cournot.solver.methods.common.bimatrix import Pair, on_basis
from cournot.solver.methods.lemke.exact_path import end_of_path
from cournot.solver.methods.search import Candidate, Search
from cournot.solver.runtime import control

_GUESSES = 4
_SHORTEST = 10


def propose(search: Search) -> Iterator[Candidate[None]]:
    assert isinstance(search.form, Table)
    return map(Candidate, candidates(*search.form.payoffs))


def candidates(first: Tensor, second: Tensor) -> Iterator[Pair]:
    if cell := _pure_equilibrium(first, second):
        yield {p: [ONE, *[ONE if a == cell[p] else ZERO for a in range(first.shape[p])]] for p in (0, 1)}
    first, second = first.normalised(), second.normalised()
    if first.size > SMALL:
        for guess in islice(_guesses(first, second), _GUESSES):
            if guess and (pair := on_basis(first, second, *guess)):
                yield pair
    yield end_of_path(first, second)


def _pure_equilibrium(first: Tensor, second: Tensor) -> tuple[int, int] | None:
    if first.size > SMALL:
        a, b = first.array, second.array
        stable = (a == a.max(axis=0)) & (b == b.max(axis=1, keepdims=True))
        return divmod(int(stable.argmax()), first.shape[1]) if stable.any() else None
    rows = first.rows()
    column_best = list(map(max, zip(*rows, strict=True)))
    for i, (own, other) in enumerate(zip(rows, second.rows(), strict=True)):
        row_best = max(other)
        for j, best in enumerate(column_best):
            if own[j] == best and other[j] == row_best:
                return i, j
    return None


def _guesses(first: Tensor, second: Tensor) -> Iterator[tuple[list[int], list[int]] | None]:
    """The bases at the ends of paths in floats, and None for each path that rounding breaks.

    Paths from different labels differ hugely in length, so each is tried up to a cap (Codenotti,
    De Rossi and Pagan 2008). The best cap depends on the game, so caps go 1, 2, 1, 4, 1, 2, 1, 8, ...,
    which gives each an equal share of the work.
    """
    from cournot.solver.methods.common import pivoting
    from cournot.solver.methods.lemke import paths
    from cournot.solver.runtime.first_use import for_one_run

    height, width = first.shape
    rows, columns = (
        paths.polytope(second.rough_floats(), height, 0),
        paths.polytope(first.rough_floats().T.copy(), 0, height),
    )
    follow, budget = for_one_run(paths.follow), pivoting.budget_for(rows.columns)
    tried = [0] * (height + width)
    for attempt in count(1):
        cap = _SHORTEST * (attempt & -attempt)
        missing = attempt % (len(tried) | 1) % len(tried)  # An odd period brings each label every cap.
        if cap <= tried[missing]:
            continue
        sides = (rows, columns) if missing < height else (columns, rows)
        label = missing
        for done in range(0, cap, budget):
            control.checkpoint()
            label = follow(*sides, missing, label, min(budget, cap - done))
            if label < 0:
                break
        tried[missing] = cap
        if label == pivoting.FAILED:
            yield None
        elif label == pivoting.DONE:
            x, y = rows.basic, columns.basic
            yield x[x < height].tolist(), (y[y >= height] - height).tolist()

"""Floats must find these bases: the exact methods behind them are right too, but far slower."""

import random
from itertools import product

import numpy as np
import pytest

import cournot
from cournot.solver.methods.lemke import howson as lemke_howson
from cournot.solver.methods.lemke import sequence as lemke
from cournot.solver.methods.lp import matrix as matrix_lp
from cournot.solver.methods.lp import matrix_bases
from tests.plain import random_tree, table_regret, tree_regret


@pytest.fixture(autouse=True)
def _no_exact_pivoting(monkeypatch):
    monkeypatch.delattr(matrix_lp, "_by_exact_simplex")
    monkeypatch.delattr(lemke_howson, "end_of_path")
    monkeypatch.setattr(matrix_bases, "_LARGE", 3000)
    monkeypatch.setattr(matrix_bases, "_INTERIOR", 70)


def tables():
    rng = np.random.default_rng(1)
    digits = rng.integers(-9, 10, (60, 60))
    armies = np.array([own for own in product(range(13), repeat=3) if sum(own) == 12])
    return {
        "penalties": digits - 10**15 * (rng.random((60, 60)) < 0.03),
        "rows of very different sizes": digits * 10 ** rng.integers(0, 14, (60, 1)),
        "wide": rng.integers(-99, 100, (4, 3000)),
        "tall": rng.integers(-99, 100, (3000, 4)),
        "repeated": np.tile(digits, (2, 2)),
        "blotto": np.sign(np.sign(armies[:, None] - armies).sum(axis=2)),
        "long numbers": rng.integers(-(10**17), 10**17, (50, 50)),
        "a support large enough to lift": rng.integers(-9, 10, (110, 110)) + 500 * np.eye(110, dtype=int),
    }


@pytest.mark.parametrize("name", tables())
def test_awkward_zero_sum_tables_need_no_exact_pivoting(name):
    matrix = tables()[name]
    assert table_regret(matrix.tolist(), (-matrix).tolist(), cournot.solve(matrix).equilibria[0]) == 0


@pytest.mark.parametrize("shape", [(40, 40), (21, 70), (70, 21)])
def test_nearly_opposed_tables_need_no_exact_pivoting(shape):
    for seed in range(5):
        first, noise = np.random.default_rng(seed).integers(-99, 100, (2, *shape))
        second = noise - 3 * first
        assert (
            table_regret(first.tolist(), second.tolist(), cournot.solve((first, second)).equilibria[0]) == 0
        )


def test_lemkes_path_survives_having_its_updates_in_batches(monkeypatch):
    monkeypatch.delattr(lemke, "_by_exact_pivoting")
    monkeypatch.setattr(lemke, "_SMALL", 0)
    monkeypatch.setattr(lemke, "_BATCH", 3)
    rng = random.Random(2)
    for _ in range(20):
        spec = random_tree(rng, depth=6, top=9, stop=0.05)
        assert tree_regret(spec, cournot.solve(spec, method="lemke").equilibria[0].profile) == 0

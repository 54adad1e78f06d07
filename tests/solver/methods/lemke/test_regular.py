import random

import pytest

import cournot
from cournot.solver.methods.lemke import perturbed
from tests.plain import random_table
from tests.solver.concepts.test_perfect import columns, mixes, undominated


@pytest.fixture(autouse=True)
def no_head_start(monkeypatch):
    monkeypatch.setattr(perturbed, "_HEAD_START", 0)


def opposed(seed, top):
    rng = random.Random(seed)
    first, noise = (random_table(rng, (5, 6), own) for own in (top, 1 + top // 4))
    return first, [[b - a for a, b in zip(*rows, strict=True)] for rows in zip(first, noise, strict=True)]


def test_without_ties_the_nash_equilibrium_is_quasi_perfect_with_no_pivot(monkeypatch):
    monkeypatch.setattr(perturbed, "exact_path", None)
    sizes = set()
    for seed in range(10):
        game = opposed(seed, 10**17)
        found, nash = (cournot.solve(game, concept=c).equilibria[0] for c in ("quasi-perfect", "nash"))
        assert mixes(found) == mixes(nash)
        sizes.add(sum(map(bool, mixes(found)[0])))
    assert max(sizes) > 2


def test_with_ties_no_dominated_strategy_gets_through():
    for seed in range(40):
        first, second = opposed(seed, 2)
        x, y = mixes(cournot.solve((first, second), concept="quasi-perfect").equilibria[0])
        assert undominated(first, x)
        assert undominated(columns(second), y)

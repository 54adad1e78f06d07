from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

import cournot
from cournot.solver.checks.correlated import assess_distribution
from cournot.solver.forms.tensor import Tensor
from cournot.solver.methods.correlated import generation, program
from cournot.solver.methods.correlated.basis import basis_of
from cournot.solver.methods.correlated.incentives import Incentives
from cournot.solver.methods.correlated.interior import Face
from cournot.solver.methods.enumeration import extreme

CHICKEN = [[6, 2], [7, 0]], [[6, 7], [2, 0]]


def deviations(payoffs, coarse):
    for player, own in enumerate(payoffs):
        advised, actions = np.indices(own.shape)[player], range(own.shape[player])
        for advice, action in product([None] if coarse else actions, actions):
            yield ((np.take(own, [action], player) - own) * (coarse | (advised == advice))).ravel()


@pytest.mark.parametrize("concept", ["correlated", "coarse-correlated"])
@pytest.mark.parametrize("shape", [(3, 4), (7, 7), (3, 2, 3), (2, 2, 2, 2)])
def test_the_distribution_is_obeyed_and_as_good_as_any(shape, concept):
    for seed in range(6):
        payoffs = np.random.default_rng(seed).integers(-5, 6, (len(shape), *shape))
        spec = {"kind": "normal", "payoffs": payoffs, "players": list("abcd"[: len(shape)])}
        (found,) = cournot.solve(spec, concept=concept, maximize="b" if seed % 2 else None).equilibria
        chances = np.zeros(shape, object)
        for row in found.distribution:
            chances[tuple(int(action) - 1 for action in row.actions.values())] = row.probability
        gains = np.array(list(deviations(payoffs, concept != "correlated")))
        assert chances.sum() == 1
        assert max(gains.astype(object) @ chances.ravel()) <= 0
        wanted = (payoffs[1] if seed % 2 else payoffs.sum(axis=0)).ravel()
        best = linprog(-wanted, gains, np.zeros(len(gains)), np.ones((1, wanted.size)), [1])
        assert wanted @ chances.ravel() == pytest.approx(-best.fun)


def test_a_mediator_helps_in_chicken():
    (found,) = cournot.solve(CHICKEN, concept="correlated").equilibria
    assert found.payoffs == {"Row": Fraction(21, 4), "Column": Fraction(21, 4)}
    assert found.profile is None


def test_the_check_tells_the_two_concepts_apart():
    cycle = Tensor((3, 3), [0, -1, 1, 1, 0, -1, -1, 1, 0])
    diagonal = {(action, action): 1 for action in range(3)}
    assert assess_distribution([cycle, -cycle], diagonal, coarse=True).regrets == (0, 0)
    assert assess_distribution([cycle, -cycle], diagonal, coarse=False).regrets == (1, 1)


@pytest.mark.parametrize("concept", ["correlated", "coarse-correlated"])
def test_a_mediator_changes_nothing_in_a_zero_sum_game(concept):
    game = {"kind": "blotto", "soldiers": 10}
    (found,) = cournot.solve(game, concept=concept).equilibria
    assert (found.payoffs, found.regret) == (cournot.solve(game).equilibria[0].payoffs, 0)


def opposed(size, correlation, seed):
    first, noise = np.random.default_rng(seed).normal(size=(2, size, size))
    return np.rint(100 * np.array([first, correlation * first + (1 - correlation**2) ** 0.5 * noise])).astype(
        int
    )


@pytest.mark.parametrize("few_cells", [0, 10**6], ids=["interior point", "row generation"])
@pytest.mark.parametrize("correlation", [-0.99, -0.9, -0.3])
def test_the_methods_for_large_tables_reach_the_whole_programs_exact_optimum(
    monkeypatch, few_cells, correlation
):
    games = [tuple(opposed(10, correlation, seed)) for seed in range(3)]

    def welfare(game):
        return sum(cournot.solve(game, concept="correlated").equilibria[0].payoffs.values())

    expected = list(map(welfare, games))
    monkeypatch.setattr(program, "_LARGE", 0)
    monkeypatch.setattr(program, "_FEW_CELLS", few_cells)
    monkeypatch.setattr(program, "maximise", None)
    assert list(map(welfare, games)) == expected


@pytest.mark.parametrize(
    ("size", "share", "spread", "seed"),
    [(50, -0.9, 0.436, 6), (50, -0.9, 0.436, 13), (30, -0.999, (1 - 0.999**2) ** 0.5, 9)],
    ids=["a tiny weight", "a slight slope", "prices far from the rough ones"],
)
def test_the_interior_point_method_recovers_from_a_wrong_guess(monkeypatch, size, share, spread, seed):
    first, noise = np.random.default_rng(seed).normal(size=(2, size, size))
    game = tuple(np.rint(100 * own).astype(int) for own in (first, share * first + spread * noise))
    monkeypatch.setattr(program, "maximise", None)
    monkeypatch.setattr(generation.RowGeneration, "weights", lambda *_: None)
    (found,) = cournot.solve(game, concept="correlated").equilibria
    assert (found.exact, found.regret) == (True, 0)


@np.errstate(all="ignore")
def test_a_slope_may_lead_to_a_face_of_one_cell():
    incentives = Incentives(cournot.spec({"kind": "normal", "matrix": [[1, 1], [1, 1]]}).build().form)
    face = Face(np.array([0, 3]), np.ones(2), np.array([1]), np.ones(1))
    basis = basis_of(incentives, face, worth=np.array([0, 0, 0, 1e-9]))
    assert (basis.face.cells.tolist(), basis.free.tolist(), len(basis.basic)) == ([3], [True], 0)


def test_the_best_correlated_equilibrium_proves_a_nash_equilibrium_best(monkeypatch):
    monkeypatch.setattr(extreme, "propose", lambda search: iter(()))
    claims = np.arange(12)
    paid = np.minimum.outer(claims, claims) + 2 * np.sign(claims - claims[:, None]) + 2
    answer = cournot.solve((paid, paid.T), maximize="welfare")
    assert (answer.optimal, answer.equilibria[0].payoffs) == (True, {"Row": 2, "Column": 2})


def test_dominated_actions_do_not_count_toward_the_size_of_the_program(monkeypatch):
    monkeypatch.setattr(program, "_MOST_TERMS", 1000)
    (found,) = cournot.solve({"kind": "cournot-competition", "demand": 31}, concept="correlated").equilibria
    assert sum(found.payoffs.values()) == 200


def test_actions_that_only_mixtures_dominate_are_left_out_too(monkeypatch):
    monkeypatch.setattr(program, "_MOST_TERMS", 100)
    claims = range(2, 41)
    own = [[min(a, b) + 2 * ((a < b) - (a > b)) for b in claims] for a in claims]
    (found,) = cournot.solve((own, list(zip(*own, strict=True))), concept="correlated").equilibria
    assert list(found.payoffs.values()) == [2, 2]

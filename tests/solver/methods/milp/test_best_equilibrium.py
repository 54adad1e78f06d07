import random
from fractions import Fraction

import numpy as np
import pytest

import cournot
from cournot.solver.methods.milp import best_equilibrium, model
from tests.plain import perfect_information_tree, random_table, random_tree

CHICKEN = [[6, 2], [7, 0]], [[6, 7], [2, 0]]


def welfare(equilibrium):
    return sum(equilibrium.payoffs.values())


def games():
    for seed in range(12):
        rng = random.Random(seed)
        yield tuple(random_table(rng, (5, 6), 999 if seed % 2 else 4) for _ in range(2))
        yield random_tree(rng, depth=3, top=9)


@pytest.mark.parametrize("method", ["milp", "vertex-enumeration"])
def test_no_equilibrium_is_better(method):
    for game in games():
        every = cournot.solve(game, all=True)
        answer = cournot.solve(game, maximize="welfare", method=method)
        assert (answer.method, answer.optimal, answer.equilibria[0].regret) == (method, True, 0)
        assert welfare(answer.equilibria[0]) == max(map(welfare, every.equilibria))
        second = every.players[1]
        (best,) = cournot.solve(game, maximize=second, method=method).equilibria
        assert best.payoffs[second] == max(e.payoffs[second] for e in every.equilibria)


@pytest.mark.parametrize("supports", [None, [{0, 1}, {0, 1}], [{0, 1}, {0, 2}]])
def test_the_proof_corrects_a_wrong_model(supports, monkeypatch):
    monkeypatch.setattr(model, "best_supports", lambda *_: supports)
    answer = cournot.solve(CHICKEN, maximize="welfare", method="milp")
    assert (answer.optimal, welfare(answer.equilibria[0])) == (True, Fraction(28, 3))


def test_without_time_for_the_proof_the_answer_says_so(monkeypatch):
    monkeypatch.setattr(best_equilibrium, "_PROOF_SECONDS", -1)
    answer = cournot.solve(CHICKEN, maximize="welfare", method="milp")
    assert (answer.optimal, answer.equilibria[0].regret) == (False, 0)
    assert "not proven" in answer.warnings[0]


@pytest.mark.parametrize("method", ["vertex-enumeration", "milp"])
def test_a_model_that_needs_much_branching_is_solved_only_if_enumeration_fails(method, monkeypatch):
    rng = random.Random(0)
    game = tuple(random_table(rng, (10, 10), 999) for _ in range(2))
    best = max(map(welfare, cournot.solve(game, all=True).equilibria))
    monkeypatch.setattr(best_equilibrium, "_FEW_NODES", 0)
    if method == "milp":
        monkeypatch.setattr(best_equilibrium, "_enumerated", lambda *_: [])
    answer = cournot.solve(game, maximize="welfare")
    assert (answer.method, welfare(answer.equilibria[0])) == (method, best)


def test_with_all_the_best_comes_first():
    answer = cournot.solve(CHICKEN, maximize="Row", all=True)
    assert [e.payoffs["Row"] for e in answer.equilibria] == [7, Fraction(14, 3), 2]


def test_three_players_get_their_best_pure_equilibrium():
    payoffs = np.zeros((2, 2, 2), int)
    payoffs[0, 0, 0], payoffs[1, 1, 1] = 1, 2
    answer = cournot.solve((payoffs,) * 3, maximize="welfare")
    assert (answer.optimal, welfare(answer.equilibria[0])) == (True, 6)


def test_with_perfect_information_the_best_path_is_as_good_as_the_models_equilibrium(monkeypatch):
    monkeypatch.setattr(best_equilibrium, "_PROOF_SECONDS", -1)
    for seed in range(8):
        game = perfect_information_tree(random.Random(seed), 3, 4 if seed % 4 else 99)
        goal, worth = [("welfare", welfare), ("B", lambda found: found.payoffs["B"])][seed % 2]
        path, modelled = (
            cournot.solve(game, maximize=goal, method=m) for m in ("backward-induction", "milp")
        )
        assert (path.optimal, worth(path.equilibria[0])) == (True, worth(modelled.equilibria[0]))


def test_a_long_centipede_ends_at_once_even_at_best():
    answer = cournot.solve({"kind": "centipede", "moves": 200}, maximize="welfare")
    assert (answer.optimal, answer.bound, welfare(answer.equilibria[0])) == (True, None, 5)


def test_a_large_game_that_dominance_shrinks_needs_no_model(monkeypatch):
    monkeypatch.setattr("cournot.solver.methods.milp.model.best_supports", None)
    answer = cournot.solve({"kind": "cournot-competition", "demand": 61}, maximize="Firm 1")
    assert (answer.optimal, answer.equilibria[0].payoffs["Firm 1"]) == (True, 21 * 20)


def test_an_equilibrium_that_is_best_whatever_chance_does_needs_no_list(monkeypatch):
    game = """
def game():
    prize = chance({1: 0.75, 9: 0.25})
    alike = choose("A", range(12)) == choose("B", range(12))
    show(prize, to="A")
    return {"A": prize * alike - choose("A", range(2)), "B": prize * alike}
"""
    monkeypatch.setattr(best_equilibrium, "_enumerated", lambda *_: [])
    answer = cournot.solve(game, maximize="welfare")
    assert (answer.optimal, welfare(answer.equilibria[0])) == (True, 6)

"""Perfect and proper equilibria, held to their definitions."""

import random
from fractions import Fraction
from itertools import permutations

import pytest
from scipy.optimize import linprog

import cournot
from cournot.solver.checks.trembling import require_perfect, require_proper
from cournot.solver.methods.trembling.perfect import admissibility
from cournot.solver.runtime.errors import CheckFailedError
from tests.plain import random_table, table_regret

MYERSON = ([[1, 0, -9], [0, 0, -7], [-9, -7, -7]],) * 2


def mixes(equilibrium):
    return tuple(tuple(mix.values()) for mix in equilibrium.profile.values())


def columns(matrix):
    return [list(column) for column in zip(*matrix, strict=True)]


def undominated(rows, mix):
    """Whether it is a best reply to some completely mixed strategy."""
    own = [float(sum(p * cell for p, cell in zip(mix, column, strict=True))) for column in columns(rows)]
    leads = [[cell - mine for cell, mine in zip(row, own, strict=True)] for row in rows]
    return linprog([0] * len(own), leads, [0] * len(rows), bounds=(1, None)).success


def nearly_proper(first, second, epsilon=Fraction(1, 10**4)):
    """The ε-proper equilibria in which each player mixes the permutations of (1, ε, ε², ...)."""
    weights = [[epsilon**k for k in range(size)] for size in (len(first), len(first[0]))]
    xs, ys = ([[w / sum(own) for w in order] for order in permutations(own)] for own in weights)

    def value(matrix, x, y):
        return sum(
            p * q * cell for p, row in zip(x, matrix, strict=True) for q, cell in zip(y, row, strict=True)
        )

    game = tuple([[value(own, x, y) for y in ys] for x in xs] for own in (first, second))
    for found in cournot.solve(game, all=True).equilibria:
        yield [
            sum(p * weight for p, weight in zip(mix, column, strict=True))
            for mix, own in zip(mixes(found), (xs, ys), strict=True)
            for column in columns(own)
        ]


def test_myersons_game_has_three_equilibria_two_perfect_and_one_proper():
    assert len(cournot.solve(MYERSON, all=True).equilibria) == 3
    perfect = cournot.solve(MYERSON, concept="perfect", all=True)
    assert perfect.complete
    assert sorted(map(mixes, perfect.equilibria)) == [((0, 1, 0),) * 2, ((1, 0, 0),) * 2]
    backwards = ([row[::-1] for row in MYERSON[0][::-1]],) * 2
    assert mixes(cournot.solve(backwards, concept="proper").equilibria[0]) == ((0, 0, 1),) * 2


def test_the_best_perfect_equilibrium_may_pay_less_than_the_best_of_all():
    game = [[2, 0], [2, 1]], [[2, 2], [0, 1]]
    best = cournot.solve(game, concept="perfect", maximize="welfare")
    assert best.optimal
    assert best.equilibria[0].payoffs == {"Row": 1, "Column": 1}


@pytest.mark.parametrize("seed", range(20))
def test_the_perfect_equilibria_are_the_undominated_ones(seed):
    rng = random.Random(seed)
    shape = rng.randint(2, 4), rng.randint(2, 4)
    game = first, second = random_table(rng, shape, 2), random_table(rng, shape, 2)
    every = map(mixes, cournot.solve(game, all=True).equilibria)
    wanted = [(x, y) for x, y in every if undominated(first, x) and undominated(columns(second), y)]
    assert list(map(mixes, cournot.solve(game, concept="perfect", all=True).equilibria)) == wanted
    x, y = mixes(cournot.solve(game, concept="perfect").equilibria[0])
    assert undominated(first, x)
    assert undominated(columns(second), y)


@pytest.mark.parametrize("seed", range(25))
def test_a_proper_equilibrium_is_the_limit_of_nearly_proper_ones(seed):
    """In a zero-sum game with no two actions alike, these limits are few, so the lists must meet."""
    rng = random.Random(seed)
    first = random_table(rng, (3, 3), 3)
    second = [[-cell for cell in row] for row in first]
    near = list(nearly_proper(first, second))
    for method in (None, "perturbed-lemke"):
        found = cournot.solve((first, second), concept="proper", method=method).equilibria[0]
        assert table_regret(first, second, found) == 0
        for p, others in zip(sum(mixes(found), ()), columns(near), strict=True):
            assert min(others) - 0.01 < p < max(others) + 0.01


def test_a_proper_equilibrium_need_not_be_extreme():
    """Against the safe first column every row pays the same, and the even mix best exploits a mistake."""
    found = cournot.solve([[0, 1, 3], [0, 3, 1]], concept="proper").equilibria[0]
    assert mixes(found) == ((Fraction(1, 2),) * 2, (1, 0, 0))


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (5, 2), (7, 7)])
def test_the_path_ends_in_games_full_of_ties(shape):
    rng = random.Random(0)
    for top in (0, 1, 2, 10**30):
        game = random_table(rng, shape, top), random_table(rng, shape, top)
        found = cournot.solve(game, concept="proper", method="perturbed-lemke").equilibria[0]
        assert table_regret(*game, found) == 0


def test_the_checks_refuse_wrong_trembles():
    form = cournot.spec({"kind": "normal", "payoffs": MYERSON}).build().form
    middle = dict.fromkeys((0, 1), form.treeplexes[0].pure([2]))
    even = [[[1, 0, 1, 0], [2, 1, 0, 1]]] * 2
    require_perfect(form, middle, even)
    for check, plans in (
        (require_proper, even),
        (require_perfect, [[[1, 0, 1, 0], [1, 1, 0, 0], [1, 0, 0, 1]]] * 2),
        (require_perfect, [[[1, 0, 1, 0], [1, 0, 0, 1]]] * 2),
        (require_perfect, [[[2, 0, 1, 1], [1, 1, 0, 0]]] * 2),
    ):
        with pytest.raises(CheckFailedError):
            check(form, middle, plans)


@pytest.mark.parametrize("concept", ["perfect", "proper"])
def test_other_games_are_refused_with_a_reason(concept):
    with pytest.raises(cournot.InputError, match="quasi-perfect"):
        cournot.solve("centipede", concept=concept)
    with pytest.raises(cournot.InputError, match="two players"):
        cournot.solve(tuple(random_table(random.Random(0), (3, 2, 2, 2))), concept=concept)


def test_a_mixture_is_judged_by_its_support_and_beaten_by_a_mixture_near_it():
    rows, mix = [[4, 0], [0, 4], [3, 2]], [Fraction(1, 10**40), 1 - Fraction(1, 10**40), Fraction(0)]
    better = admissibility(rows, mix).dominated_by
    assert better == {1: 1 - Fraction(2, 10**40), 2: Fraction(2, 10**40)}
    weights = admissibility(rows, [mix[0], Fraction(0), mix[1]]).best_against
    values = [sum(cell * weight for cell, weight in zip(row, weights, strict=True)) for row in rows]
    assert min(weights) > 0
    assert values[0] == values[2] >= values[1]

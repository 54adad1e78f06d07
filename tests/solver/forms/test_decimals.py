import random
from fractions import Fraction

import numpy as np
import pytest

import cournot
from cournot.games.core.arrays import read_tensor, tensor_of
from cournot.solver.forms.decimals import DecimalTensor

SHAPE = (21, 23)
DOUBLES = {
    "uniform": lambda draw: draw.random(SHAPE),
    "both signs": lambda draw: draw.normal(size=SHAPE),
    "all negative": lambda draw: -1 - draw.random(SHAPE),
    "far from zero": lambda draw: 1e6 + draw.random(SHAPE),
    "every size": lambda draw: draw.normal(size=SHAPE) * 10.0 ** draw.integers(-30, 13, SHAPE),
    "few values": lambda draw: draw.choice([0, 1 / 3, -2 / 3, 0.25, 1e12], SHAPE),
    "one value": lambda _: np.full(SHAPE, 1 / 3),
    "a common factor": lambda draw: draw.choice([0.1000000000000002, 0.1000000000000008, 0.5], SHAPE),
}


@pytest.fixture(params=DOUBLES)
def pairs(request):
    """The same cells in classes and as plain integers: as read, normalised and negated."""
    doubles = DOUBLES[request.param](np.random.default_rng(0))
    classed, plain = read_tensor(doubles, 2), tensor_of(SHAPE, doubles.ravel().tolist())
    assert isinstance(classed, DecimalTensor)
    assert [Fraction(cell, classed.denominator) for cell in classed.cells] == [
        Fraction(repr(double)) for double in doubles.ravel().tolist()
    ]
    return [(classed, plain), (classed.normalised(), plain.normalised()), (-classed, -plain)]


def test_the_cells_are_those_of_a_plain_tensor(pairs):
    for classed, plain in pairs:
        assert classed.extremes() == plain.extremes()
        assert classed.floats().tolist() == plain.floats().tolist()
        assert classed.rough_floats() == pytest.approx(plain.floats(), rel=0, abs=1e-15)
        assert classed.at(np.indices(SHAPE)).tolist() == plain.rows()
        assert (classed.cells, classed.denominator) == (plain.cells, plain.denominator)


@pytest.mark.parametrize("bits", [16, 24])
def test_digits_add_up_to_the_cells(pairs, bits):
    for classed, plain in pairs:
        digits = classed.digits(..., bits).astype(object)
        assert abs(digits).max() <= 2**bits
        assert sum(own << bits * place for place, own in enumerate(digits)).tolist() == plain.rows()


@pytest.mark.parametrize("bits", [1, 400])
def test_products_are_those_of_a_plain_tensor(pairs, bits):
    rng = random.Random(bits)
    x, y = ([rng.choice([0, 2**bits - 1, rng.getrandbits(bits)]) for _ in range(n)] for n in SHAPE)
    for classed, plain in pairs:
        assert classed.contract([None, y]) == plain.contract([None, y])
        assert classed.contract([x, None]) == plain.contract([x, None])


@pytest.mark.parametrize("shape", [(130,), (450,), (1, 130), (5, 5, 5)])
def test_any_number_of_players_find_the_best_cell_of_a_common_table(shape):
    doubles = np.random.default_rng(0).normal(size=shape)
    game = {"kind": "normal", "payoffs": [doubles] * len(shape)}
    (found,) = cournot.solve(game, maximize="welfare").equilibria
    assert set(found.payoffs.values()) == {Fraction(str(doubles.max()))}


def test_a_method_in_floats_gives_one_answer_for_an_array_and_its_lists():
    payoffs = np.random.default_rng(0).normal(size=(3, 5, 5, 5))
    games = ({"kind": "normal", "payoffs": own} for own in (payoffs, payoffs.tolist()))
    assert len({cournot.solve(game, concept="qre", lambda_=3).to_json() for game in games}) == 1

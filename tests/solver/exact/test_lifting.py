import random

import numpy as np
import pytest

from cournot.solver.exact import lifting
from cournot.solver.exact.digits import in_digits


def lift(matrix, expected=1):
    return lifting.lift(in_digits(matrix, int(matrix.max()), 24), expected)


@pytest.mark.parametrize("bits", [1, 11, 24, 25, 60, 200])
def test_lifting_solves_the_system_exactly(bits):
    rng = random.Random(bits)
    rows = [[rng.getrandbits(bits) + (2**bits if i == j else 0) for j in range(30)] for i in range(30)]
    numerators, denominator = lift(np.array(rows, np.int64 if bits < 61 else object))
    assert all(sum(a * x for a, x in zip(row, numerators, strict=True)) == denominator for row in rows)


def test_entries_with_different_denominators_all_come_back():
    assert lift(np.diag([1, 2, 3, 5, 7])) == ([210, 105, 70, 42, 30], 210)


def test_what_floats_cannot_follow_gets_no_answer():
    assert lift(np.ones((3, 3), int)) is None
    assert lift(np.array([[10**30 + 1, 10**30, 1], [10**30, 10**30 + 2, 1], [1, 1, 10**30]], object)) is None


def test_an_expected_denominator_is_used_only_if_it_is_nearly_right():
    matrix = np.random.default_rng(0).integers(1, 10**6, (40, 40)) + 10**7 * np.eye(40, dtype=int)
    expected = lift(matrix).denominator
    assert lift(matrix.T, expected).fractions() == lift(matrix.T).fractions()
    assert lift(matrix.T, expected + 1) is None

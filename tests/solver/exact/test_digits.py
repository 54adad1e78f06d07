import numpy as np
import pytest

from cournot.solver.exact.digits import in_digits, joined


@pytest.mark.parametrize("bits", [16, 24])
@pytest.mark.parametrize("length", [1, 16, 24, 48, 60, 96, 97])
def test_integers_come_back_from_their_digits(length, bits):
    largest = 2**length - 1
    integers = [0, 1, -1, largest, -largest, largest // 3, -largest // 7]
    digits = in_digits(np.array(integers, np.int64 if length < 61 else object), largest, bits)
    assert joined(digits.astype(np.int64), bits) == integers


@pytest.mark.parametrize("bits", [16, 24])
@pytest.mark.parametrize("size", [0, 5, 25, 53, 61])
def test_digits_may_overlap(size, bits):
    digits = np.random.default_rng(size).integers(-(2**size), 2**size, (11, 4), endpoint=True)
    expected = [sum(own << bits * place for place, own in enumerate(column)) for column in digits.T.tolist()]
    assert joined(digits, bits) == expected

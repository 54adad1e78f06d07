"""Long integers as arrays of digits, on which numpy can work.

The first axis holds the digits, the lowest first. A digit has 16 or 24 bits, and the last takes the sign.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Digits = NDArray[np.int32]


def digit_count(largest: int, bits: int) -> int:
    return max(-(-largest.bit_length() // bits), 1)


def in_digits(integers: NDArray[Any], largest: int, bits: int) -> Digits:
    """No entry may exceed `largest` in magnitude."""
    count, step = digit_count(largest, bits), bits // 8
    digits = np.empty((count, *integers.shape), np.int32)
    if integers.dtype == object:
        length = step * (count - 1) + 4  # Each digit is read as the low part of four bytes.
        cells = integers.ravel().tolist()
        octets = b"".join([cell.to_bytes(length, "little", signed=True) for cell in cells])
        words = np.ndarray((count, len(cells)), "<i4", octets, strides=(step, length))
        digits[...] = words.reshape(digits.shape)
    else:
        for place in range(count):
            digits[place] = integers >> bits * place
    digits[:-1] &= (1 << bits) - 1
    return digits


def joined(digits: NDArray[np.int64], bits: int) -> list[int]:
    """The integer that each column stands for. Uses up the digits, which may be long or negative."""
    for lower, higher in pairwise(digits):
        higher += lower >> bits
    length = bits // 8
    words = np.ascontiguousarray(digits[:-1].T, "<u4")
    lowest = np.ndarray(words.shape, f"V{length}", words, strides=words.strides).tobytes()
    length *= len(digits) - 1
    return [
        int.from_bytes(lowest[at * length : (at + 1) * length], "little") + (last << 8 * length)
        for at, last in enumerate(digits[-1].tolist())
    ]

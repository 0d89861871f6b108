"""Array types, and the one way that equal choices are told apart."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

EQUAL = 1e-12
"""Choices that differ by less are equal, and the first listed is best."""
_MOST_UNTHREADED = 2**19 - 1
"""OpenBLAS shares a larger product among threads, and waking them costs more than it saves."""


def first_best(worth: Floats, within: float = EQUAL) -> Ints:
    """Along the first axis, the first choice that is as good as any."""
    enough = worth.max(axis=0) - within
    # Counting the choices passed over is several times quicker than `argmax` along this axis.
    chosen, passing = np.zeros(worth.shape[1:], np.int64), np.ones(worth.shape[1:], np.bool_)
    for choice in worth[:-1]:
        passing &= choice < enough
        chosen += passing
    return chosen


def product(left: Floats, right: Floats) -> Floats:
    """The matrix product, found in pieces small enough to stay on one thread."""
    if len(left) * right.size <= _MOST_UNTHREADED:
        whole: Floats = left.dot(right)
        return whole
    step = max(_MOST_UNTHREADED // right.size, 1)
    return np.concatenate([left[at : at + step] @ right for at in range(0, len(left), step)])

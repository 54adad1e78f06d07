"""Keeping BLAS to one thread, where more would only wait for one another."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib import import_module
from typing import Any

_THREADED = 1500
"""From this many rows, each call is long enough to be worth sharing."""


def threads_for(rows: int, library: str = "scipy.linalg") -> AbstractContextManager[Any]:
    """BLAS's threads spin while they wait. If another request has a core, that makes a run of short calls
    ten times slower; if none has, they save a fifth.

    Work that needs only "numpy" says so, and SciPy stays unloaded.
    """
    return nullcontext() if rows >= _THREADED else _pools(library).limit(limits=1, user_api="blas")


@cache
def _pools(library: str) -> Any:
    import_module(library)  # Only the libraries that are loaded are found.
    return import_module("threadpoolctl").ThreadpoolController()

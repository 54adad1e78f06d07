"""The one way to compile a kernel.

Numba's cache goes stale when a callee in another file changes, so kernels that call each other
share a module. Import such a module only where it is needed: numba takes a third of a second to load.

Each numpy function in a kernel is compiled with it. Assigning an array to a slice and summing along an axis
take two seconds each, for the sake of their error messages. So write loops, or leave such work to the caller.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar, cast, overload

import numpy as np
from numba.core import event, types
from numba.core.registry import CPUDispatcher

from cournot.solver.runtime import control
from cournot.solver.runtime.collector import collector_paused
from cournot.solver.runtime.kernel_cache import KernelCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

_DEFAULTS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


@overload
def kernel(function: _Function, /) -> _Function: ...
@overload
def kernel(**options: Any) -> Callable[[_Function], _Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """`numba.njit` that releases the GIL, and caches on disk wherever it can write."""

    def compile_lazily(source: _Function) -> _Function:
        return cast(_Function, Kernel(source, _DEFAULTS | options))

    return compile_lazily if function is None else compile_lazily(function)


in_place = kernel(_nrt=False)
"""A kernel that allocates nothing. It counts no references to its arrays, so it compiles much sooner."""


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A function as Python calls it. Other kernels see a `_Callee`, whose code becomes part of theirs."""

    def __init__(self, source: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(source, targetoptions=options)
        self._options = dict(options)
        # The cache is stamped with the source file, which an upgrade may replace before the first call.
        with suppress(RuntimeError):  # Neither the package nor the user's cache folder is writable.
            self._cache = KernelCache(source)  # What `cache=True` does, with our class for numba's.

    @cached_property
    def _callee(self) -> _Callee:
        return _Callee(self.py_func, targetoptions=self._options | {"no_cpython_wrapper": True})

    @property
    def on_disk(self) -> int | None:
        """For how many types of arguments it is kept compiled. None if there is nowhere to keep it."""
        return self._cache.count(self.targetctx) if isinstance(self._cache, KernelCache) else None

    @property
    def is_compiled(self) -> bool:
        return bool(self.overloads or self.on_disk)

    @property
    def _numba_type_(self) -> Any:
        return self._callee._numba_type_

    def _compile_for_args(self, *arguments: Any) -> Any:
        with collector_paused():
            return super()._compile_for_args(*arguments)


class _Callee(CPUDispatcher):  # type: ignore[misc]
    """It has no code to unpack Python's objects, which takes longer to compile than most functions do."""

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Numba would compile once more for each constant that is passed, such as the 0 a count starts at."""
        return super().get_call_template(tuple(map(types.unliteral, arguments)), keywords)


def unrolled(count: int) -> Any:
    """Something of this length for a kernel to loop over.

    A tuple's length is known when compiling, which unrolls the loop but takes a kernel for each length.
    So only short ones are tuples.
    """
    return tuple(range(count)) if count <= 4 else np.arange(count)


class _Compiling(event.Listener):  # type: ignore[misc]
    """Announces compilation, and keeps it off the request's clock. Events nest, one for each callee."""

    def __init__(self) -> None:
        self._local = threading.local()

    def on_start(self, _: object) -> None:
        starts = self._local.__dict__.setdefault("starts", [])
        if not starts:
            control.progress(control.COMPILING, 0, 0)
        starts.append(time.monotonic())

    def on_end(self, _: object) -> None:
        start = self._local.starts.pop()
        if not self._local.starts:
            control.refund(time.monotonic() - start)
            control.progress(control.COMPILING, 1, 1)


event.register("numba:compile", _Compiling())

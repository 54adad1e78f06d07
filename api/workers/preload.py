"""Imported once by the fork server, so that a new worker starts with the heavy libraries loaded."""

import gc
from importlib import import_module

from cournot.games.core.registry import KINDS, spec_class
from cournot.solver.runtime.collector import collector_paused

_MODULES = (
    "cournot.api.workers.answering",
    "cournot.games.rules.game",
    "cournot.solver.runtime.jit",
    "flint",
    "gmpy2",
    "highspy",
    "scipy.linalg",
)

with collector_paused():
    for _module in _MODULES:
        import_module(_module)
    for _kind in KINDS:
        spec_class(_kind).model_rebuild()
    # A worker that searched these objects for cycles would write to them, and so copy their memory.
    gc.freeze()

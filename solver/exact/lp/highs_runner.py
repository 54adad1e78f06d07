"""Running HiGHS so that it can be stopped, and leaves the caller's own use of it alone.

HiGHS keeps one task scheduler for each calling thread, and refuses a run that asks for another number of
threads than the scheduler has. So runs go to threads of our own. The calling thread then only waits,
and is free to notice Ctrl-C and the time limit.
"""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any

import highspy

from cournot.solver.runtime import control

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.2
"""How long the caller waits for HiGHS to stop. If it takes longer, it is left to end by itself."""


class HighsError(Exception):
    """HiGHS refused a model, or failed on it."""


class Highs(highspy.Highs):  # type: ignore[misc]
    def __init__(self, **options: object) -> None:
        super().__init__()
        for name, value in {"output_flag": False, "threads": 1, **options}.items():
            if self.setOptionValue(name, value) != highspy.HighsStatus.kOk:
                raise ValueError(f"HiGHS refused the option {name} = {value!r}")

    def passModel(self, *model: Any) -> None:
        _require(super().passModel(*model), "refused the model")

    def addRow(self, *row: Any) -> None:
        """PuLP hands a model over row by row, which takes seconds if it is large."""
        control.checkpoint()
        _require(super().addRow(*row), "refused a row")

    def run(self) -> None:
        """Returns at the time limit with the best that HiGHS has, or raises if HiGHS overruns that."""
        control.checkpoint()
        # HiGHS counts earlier runs of the same model against the limit.
        self.setOptionValue("time_limit", self.getRunTime() + max(control.remaining(), 0.0))
        pool, runs = _threads(os.getpid()), []
        try:
            runs.append(pool.submit(super().run))
            while not wait(runs, _POLL_SECONDS).done:
                if control.remaining() < -_GRACE_SECONDS:
                    control.checkpoint()
        except BaseException:
            self._stop()
            if not runs:  # Ctrl-C came as a thread started. The pool would forget it, and hang at exit.
                _threads.cache_clear()
                pool.shutdown(wait=False)
            wait(runs, _GRACE_SECONDS)
            raise
        _require(runs[0].result(), f"failed: {self.modelStatusToString(self.getModelStatus())}")

    def _stop(self) -> None:
        """The callbacks are switched on only now, since they would slow every pivot."""
        self.setOptionValue("time_limit", 0.0)  # Presolve makes no callbacks, but it watches the time.
        self.cancelSolve()
        self.HandleUserInterrupt = True


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """Kept between runs, since a new scheduler costs a third of a small run. A forked process needs its own.

    Python waits for them at exit. It would abort if HiGHS called back while the interpreter shuts down.
    """
    return ThreadPoolExecutor(256, "HiGHS")


def _require(status: Any, failure: str) -> None:
    if status == highspy.HighsStatus.kError:
        raise HighsError(f"HiGHS {failure}")

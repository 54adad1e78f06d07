"""Ctrl-C and time limits stop the solver. The bounds are loose: unstopped, each case takes far longer."""

import _thread
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from itertools import starmap
from operator import call

import numpy as np
import pytest

import cournot
from cournot.solver.exact import dense
from cournot.solver.methods.logit import kernels, path
from cournot.solver.methods.newton import restarts
from cournot.solver.runtime import control

SOON = 5

INTERRUPTED = """
import _thread, atexit, signal, threading, time
import cournot
from cournot.solver.exact.lp import highs_runner

def send():
    while threading.active_count() < 3:
        time.sleep(0.1)
    _thread.interrupt_main()

signal.signal(signal.SIGINT, signal.default_int_handler)
highs_runner._GRACE_SECONDS = 0
threading.Thread(target=send).start()
try:
    cournot.solve({"kind": "centipede", "moves": 100}, maximize="welfare", method="milp")
except KeyboardInterrupt:
    atexit.register(lambda: print("stopped" if threading.active_count() == 1 else "running"))
"""


@pytest.fixture(autouse=True)
def _heeding_ctrl_c():
    """A process that was started in the background ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@contextmanager
def ctrl_c(when):
    """Sent as soon as `when()` holds. The block must then end with it, and soon."""
    sent, over = [], threading.Event()

    def send():
        while not over.wait(0.3):
            if when():
                sent.append(time.monotonic())
                _thread.interrupt_main()
                return

    threading.Thread(target=send).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        over.set()
    assert time.monotonic() - sent[0] < SOON


def highs_is_running():
    busy = {key for key, frame in sys._current_frames().items() if frame.f_code.co_name != "_worker"}
    return any(thread.name.startswith("HiGHS") and thread.ident in busy for thread in threading.enumerate())


def nearly_opposed(size):
    first, noise = np.random.default_rng(0).integers(0, 1000, (2, size, size))
    return first, noise // 3 - first


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ({"kind": "centipede", "moves": 100}, {"maximize": "welfare", "method": "milp"}),
        (nearly_opposed(110), {"concept": "coarse-correlated"}),
    ],
)
def test_ctrl_c_stops_highs(game, options):
    with ctrl_c(highs_is_running):
        cournot.solve(game, **options, time_limit=60)
    deadline = time.monotonic() + 4 * SOON
    while highs_is_running():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_process_ends_cleanly_while_highs_is_still_stopping():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "stopped\n", "")


INTERRUPTED_AT_THE_START = """
import threading
import cournot

def start_once(thread, start=threading.Thread.start):
    start(thread)
    if thread.name.startswith("HiGHS"):
        threading.Thread.start = start
        raise KeyboardInterrupt

threading.Thread.start = start_once
try:
    cournot.solve("chicken", maximize="welfare", method="milp")
except KeyboardInterrupt:
    print(cournot.solve("chicken", maximize="welfare", method="milp").optimal)
"""


def test_a_process_goes_on_and_ends_after_ctrl_c_as_a_thread_of_highs_starts():
    command = [sys.executable, "-c", INTERRUPTED_AT_THE_START]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "True\n", "")


def test_a_maximum_of_a_large_table_keeps_to_the_time_limit():
    game = tuple(np.random.default_rng(0).integers(0, 1000, (2, 1000, 1000)))
    start = time.process_time()
    with suppress(cournot.OutOfTimeError):
        cournot.solve(game, maximize="welfare", time_limit=1)
    assert time.process_time() - start < SOON


def test_a_long_dense_solve_can_be_stopped():
    rng = random.Random(0)
    system = [rng.getrandbits(3000) for _ in range(100**2)], [1] * 100
    with pytest.raises(cournot.OutOfTimeError), control.time_limit(0.2):
        dense.solve_dense(*system)
    with ctrl_c(lambda: True):
        dense.solve_dense(*system)


def test_a_child_process_gives_the_same_solution(monkeypatch):
    monkeypatch.setattr(dense, "_MOST_WORK_IN_PROCESS", 0)
    assert dense.solve_dense([2, 1, 1, 3], [1, 1]) == ([2, 1], 5)
    assert dense.solve_dense([2, 4, 1, 2], [1, 1]) is None


def test_newtons_method_in_single_steps_gives_the_same_answer(monkeypatch):
    game = tuple(np.random.default_rng(1).integers(0, 1000, (3, 3, 3, 3)))
    whole = cournot.solve(game, method="newton")
    monkeypatch.setattr(restarts, "_WORK_PER_CALL", 0)
    assert cournot.solve(game, method="newton") == whole


def test_ctrl_c_inside_a_kernel_is_still_ctrl_c(monkeypatch):
    def interrupted(*arguments):
        # With no Python code between the two calls, the signal is first seen as the kernel returns.
        return list(starmap(call, [(_thread.interrupt_main,), (kernels.values_and_slopes, *arguments)]))

    cournot.solve("chicken", concept="qre", lambda_=1)
    monkeypatch.setattr(path, "values_and_slopes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        cournot.solve("chicken", concept="qre", lambda_=1)

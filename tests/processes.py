"""Starting the `cournot` program: forked, which is quick, or `fresh`, where a test is about how it starts."""

import atexit
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from select import select

from tests import forking

FRESH = (sys.executable, "-m", "cournot")

# Of cournot's own modules, a host has only those that its commands import first in any case.
_FOR_COMMANDS = ("flint", "gmpy2", "highspy", "matplotlib.figure", "numba", "rich.console", "scipy.linalg")
_FOR_SERVICES = ("uvicorn", "cournot.api.server.app")

_hosts = ExitStack()
atexit.register(_hosts.close)


@cache
def _host(modules):
    """The address of a process that has imported these."""
    address = f"{_hosts.enter_context(tempfile.TemporaryDirectory())}/socket"
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        line = [sys.executable, "-P", forking.__file__, "host", str(listener.fileno()), *modules]
        _hosts.enter_context(subprocess.Popen(line, stdin=subprocess.PIPE, pass_fds=[listener.fileno()]))
    return address


@cache
def forked_program():
    """The path of a script that is named `cournot`, and can stand in for it in a shell."""
    address = _host(_FOR_COMMANDS)
    call = shlex.join([sys.executable, "-IS", forking.__file__, "call", address])
    path = Path(address).with_name("cournot")
    path.write_text(f'#!/bin/sh\nexec {call} "$@"\n', encoding="utf-8")
    path.chmod(0o700)
    return path


def run_command(*arguments, stdin=None, fresh=False):
    line = [*(FRESH if fresh else [forked_program()]), *map(str, arguments)]
    return subprocess.run(line, input=stdin, capture_output=True, text=True, timeout=300)


def start_service(*arguments, environment, fresh=False):
    """`cournot serve` or `cournot worker`, as a `Popen` whose output is piped."""
    arguments, environment = list(map(str, arguments)), os.environ | environment
    if fresh:
        return subprocess.Popen([*FRESH, *arguments], stdout=subprocess.PIPE, text=True, env=environment)
    return _Forked(_host(_FOR_SERVICES), arguments, environment)


class _Forked:
    """As much of `Popen` as the tests use."""

    def __init__(self, address, arguments, environment):
        output, written = os.pipe()
        self._reports = forking.start(address, arguments, environment, (0, written, 2))
        os.close(written)
        self.stdout = os.fdopen(output, encoding="utf-8")
        self.pid, self.returncode = int(self._reports.readline()), None

    def poll(self):
        return self.wait() if select([self._reports], [], [], 0)[0] else None

    def wait(self):
        if self.returncode is None:
            self.returncode = int(self._reports.readline())
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._reports, self.stdout:
            self.wait()

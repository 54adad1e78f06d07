"""As near to Windows as Linux can come: processes start by spawn, and what Windows lacks is taken away."""

import json
import os

import pytest

from tests.api.server.jobs.queueing import TABLE, finished, jsonl, service, submit

SITECUSTOMIZE = """
import builtins, multiprocessing, os, signal, sys
import psutil  # It has its own code for each system, as the standard library has.

multiprocessing.get_all_start_methods = lambda: ["spawn"]
sys.modules["uvloop"] = None
for module, names in (
    (os, "fork nice killpg getuid setsid sched_getaffinity getpriority O_ASYNC"),
    (signal, "SIGALRM SIGIO SIGHUP SIGUSR1 alarm setitimer"),
    (psutil, "RLIMIT_CORE RLIMIT_DATA"),
):
    for name in names.split():
        vars(module).pop(name, None)


def guarded(name, scope=None, *rest, real=builtins.__import__, **keywords):
    ours = (scope or {}).get("__name__", "").startswith("cournot")
    if ours and name in ("fcntl", "resource", "pwd", "termios"):
        raise ModuleNotFoundError(name)
    return real(name, scope, *rest, **keywords)


builtins.__import__ = guarded
"""


@pytest.fixture(autouse=True)
def _without_posix(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_a_batch_runs(command, tmp_path):
    output = tmp_path / "out.jsonl"
    done = command("batch", "-", "-o", output, stdin=jsonl([TABLE, {"game": "kuhn-poker"}]), fresh=True)
    assert done.returncode == 0, done.stderr
    records = map(json.loads, output.read_text().splitlines())
    assert [record["result"]["equilibria"][0]["regret"] for record in records] == [0, 0]


def test_the_service_runs(tmp_path):
    with service(tmp_path, fresh=True) as (client, _):
        assert client.post("/v1/solve", json={"game": "kuhn-poker"}).json()["equilibria"][0]["regret"] == 0
        assert finished(client, submit(client, "jobs", TABLE))["status"] == "done"

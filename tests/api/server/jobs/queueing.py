"""What the tests of jobs share."""

import json
import random
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.plain import random_table
from tests.support import connected, eventually, serving

TABLE = {"kind": "normal", "matrix": [[-3, 2], [1, -1]]}
ENDLESS = {"verb": "simulate", "game": "chemin-de-fer", "rounds": 10**12}


@contextmanager
def service(home, environment=(), fresh=False, **settings):
    """A client for a service of its own, and that service's process. Its endless jobs take one core each."""
    settings = {"home": home, "threads": 1, **settings}
    variables = {f"COURNOT_{name.upper()}": str(value) for name, value in settings.items()}
    with serving(fresh=fresh, **variables, **dict(environment)) as (url, server), connected(url) as client:
        yield client, server


def jsonl(requests):
    return "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in requests)


def numbered_games(count):
    """Game i has the value i: it is a fair game, shifted."""
    rng = random.Random(count)
    for i in range(count):
        half = random_table(rng, (7, 7), 9)
        matrix = [[half[r][c] - half[c][r] + i for c in range(7)] for r in range(7)]
        yield {"id": f"g{i}", "game": {"kind": "normal", "matrix": matrix}}


def submit(client, plural, content, **parts):
    response = client.post(
        f"/v1/{plural}", content=content if isinstance(content, str | bytes) else json.dumps(content), **parts
    )
    assert response.status_code == 202, response.text
    return response.headers["location"]


def reaching(client, path, wanted):
    def probe():
        response = client.get(path)
        return response.is_success and wanted(response.json()) and response.json()

    return eventually(probe)


def finished(client, path):
    return reaching(client, path, lambda state: "finished" in state)


def records(client, path, **query):
    return [json.loads(line) for line in client.get(f"{path}/results", params=query).text.splitlines()]


def assert_each_result_once(client, path, count):
    state = finished(client, path)
    assert (state["status"], state["total"], state["done"], state["failed"]) == ("done", count, count, 0)
    found = [(r["id"], r["result"]["equilibria"][0]["payoffs"]["Row"]) for r in records(client, path)]
    assert found == [(f"g{i}", i) for i in range(count)]


def descendants(pid):
    return psutil.Process(pid).children(recursive=True)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def job_processes(server):
    """Those that do queued work are the nicest."""
    least = min(psutil.Process(server.pid).nice() + 4, 19)
    return [process for process in descendants(server.pid) if alive(process) and process.nice() >= least]


def at_work(candidates):
    """The first of these processes to be seen computing. Each is given out once, to be killed."""

    def probe():
        with suppress(psutil.NoSuchProcess):
            before = {process: process.cpu_times().user for process in set(candidates()) - _given_out}
            time.sleep(0.2)
            return next((p for p, used in before.items() if p.cpu_times().user > max(used, 0.2)), None)

    _given_out.add(process := eventually(probe))
    return process


_given_out = set()


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in Path(home).iterdir())

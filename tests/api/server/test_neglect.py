"""A service outlasts clients that go quiet, killed workers and the loss of its temporary folder."""

import json
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.api.server.jobs.queueing import (
    ENDLESS,
    TABLE,
    assert_each_result_once,
    at_work,
    descendants,
    jsonl,
    numbered_games,
    service,
    submit,
)
from tests.support import eventually

LIMIT = 2 * 2**20


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home, temporary = map(tmp_path_factory.mktemp, ("home", "tmp"))
    settings = {"idle_seconds": 1, "max_body_bytes": LIMIT}
    with service(home, {"TMPDIR": str(temporary)}, fresh=True, **settings) as (client, server):
        yield client, server, temporary


@pytest.fixture
def connect(running):
    """Opens a socket to the service and sends these bytes."""
    url = running[0].base_url
    with ExitStack() as stack:

        def connect(sent):
            connection = stack.enter_context(socket.create_connection((url.host, url.port), timeout=20))
            connection.sendall(sent)
            return connection

        yield connect


def post(length):
    return b"POST /v1/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % length


def until_closed(connection):
    with connection.makefile("rb") as file:
        return file.read()


def test_stalled_uploads_get_408_and_make_room_for_others(running, connect):
    stalled = [connect(post(LIMIT) + b" " * (LIMIT - 1)) for _ in range(4)]
    assert all(until_closed(connection).startswith(b"HTTP/1.1 408") for connection in stalled)
    assert running[0].post("/v1/solve", content=json.dumps(TABLE).ljust(2**20)).status_code == 200


def test_a_connection_that_never_finishes_its_headers_is_closed(connect):
    quiet = [connect(sent) for sent in (b"", b"POST /v1/solve HTTP/1.1\r\nHost: loc")]
    assert [until_closed(connection) for connection in quiet] == [b"", b""]


def test_a_slow_but_steady_upload_is_answered(connect):
    body, piece = json.dumps(TABLE).encode().ljust(2**17), 2**14
    connection = connect(post(len(body)))
    for start in range(0, len(body), piece):
        time.sleep(0.3)
        connection.sendall(body[start : start + piece])
    assert connection.recv(12) == b"HTTP/1.1 200"


def test_a_request_whose_worker_is_killed_starts_again_and_is_not_taken_for_idle(running):
    client, server, _ = running
    with ThreadPoolExecutor() as pool:
        request = {"game": ENDLESS["game"], "rounds": ENDLESS["rounds"], "time_limit": 2}
        sent = pool.submit(client.post, "/v1/simulate", json=request)
        at_work(lambda: descendants(server.pid)).kill()
        assert sent.result().status_code == 504


def test_workers_and_large_uploads_do_without_the_temporary_folder(running):
    client, server, temporary = running
    shutil.rmtree(temporary)
    workers = [process for process in descendants(server.pid) if process.ppid() != server.pid]
    for process in workers:
        process.kill()
    eventually(lambda: not any(process.is_running() for process in workers))
    assert client.post("/v1/solve", json={"game": "kuhn-poker"}).status_code == 200
    spooled = jsonl(numbered_games(2)).ljust(LIMIT)
    assert_each_result_once(client, submit(client, "batches", spooled), 2)

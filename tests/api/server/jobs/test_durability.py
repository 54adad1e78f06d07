"""One machine, on SQLite: crashes, limits and the stored format."""

import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from cournot.api.server.jobs import database
from tests.api.server.jobs.queueing import (
    ENDLESS,
    TABLE,
    alive,
    assert_each_result_once,
    at_work,
    descendants,
    finished,
    job_processes,
    jsonl,
    numbered_games,
    reaching,
    records,
    service,
    submit,
)
from tests.support import FIXTURES, eventually, fixture


def stored(home, query):
    with closing(sqlite3.connect(home / "jobs.sqlite")) as store:
        return store.execute(query).fetchall()


def test_a_batch_outlives_its_killed_server_with_each_result_once(tmp_path):
    with service(tmp_path, job_processes=1) as (client, server):
        path = submit(client, "batches", jsonl(numbered_games(2000)))
        reaching(client, path, lambda batch: batch["done"] > 0)
        children = descendants(server.pid)
        server.kill()
        eventually(lambda: not any(map(alive, children)))
    assert stored(tmp_path, "SELECT status FROM cournot_tasks") == [("running",)]
    with service(tmp_path, takeover_seconds=1) as (client, _):
        assert_each_result_once(client, path, 2000)


def test_sigterm_to_all_processes_at_once_fails_no_work(tmp_path):
    """This is how systemd stops a service. A client that follows the batch keeps the server up a while."""
    with service(tmp_path, job_processes=1) as (client, server):
        submit(client, "jobs", ENDLESS)
        batch = submit(client, "batches", jsonl([ENDLESS]))
        with client.stream("GET", f"{batch}/results", params={"follow": True}):
            for _ in "job", "batch":
                at_work(lambda: job_processes(server))
            children = descendants(server.pid)
            for process in [server, *children]:
                process.terminate()
            # The work starts again in new processes, unless it has been failed or the server stops first.
            eventually(
                lambda: (
                    server.poll() is not None
                    or set(job_processes(server)) - set(children)
                    or stored(tmp_path, "SELECT 1 FROM cournot_results")
                )
            )
        assert server.wait() == 0
    eventually(lambda: not any(map(alive, children)))
    assert stored(tmp_path, "SELECT status, failed FROM cournot_tasks") == [("running", 0)] * 2
    with service(tmp_path, takeover_seconds=600) as (client, _):
        eventually(lambda: "cournot_busy_job_processes 2" in client.get("/metrics").text, 30)


def test_a_game_whose_process_is_killed_three_times_fails_alone(tmp_path):
    with service(tmp_path, job_processes=1) as (client, server):
        path = submit(client, "batches", jsonl([*[TABLE] * 12, {**ENDLESS, "id": "doomed"}, *[TABLE] * 307]))
        reaching(client, path, lambda batch: batch["done"] == 10)
        # The rest of a range is handed on only once a line has proved slow.
        eventually(lambda: len(stored(tmp_path, "SELECT 1 FROM workflow_status")) > 32)
        for _ in range(3):
            assert client.get(path).json()["failed"] == 0
            at_work(lambda: job_processes(server)).kill()
        assert finished(client, path).items() >= {"done": 319, "failed": 1}.items()
        assert [(r["id"], "died" in r["error"]["detail"]) for r in records(client, path) if "error" in r] == [
            ("doomed", True)
        ]


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    """A service with little memory, and less disk than it wants to keep free."""
    with service(tmp_path_factory.mktemp("cramped"), memory_mib=64, min_free_mib=2**40) as (client, _):
        yield client


def test_a_request_over_the_memory_limit_is_refused_alone(cramped):
    large = b'{"kind": "normal", "matrix": [' + b"[1.5]," * 10**6 + b"[1]]}"
    refused = cramped.post("/v1/solve", content=large)
    assert (refused.status_code, "memory" in refused.text) == (422, True)
    assert cramped.post("/v1/solve", json=TABLE).status_code == 200


def test_a_nearly_full_disk_refuses_new_work(cramped):
    assert cramped.post("/v1/jobs", json=TABLE).status_code == 507
    assert cramped.post("/v1/solve", json=TABLE).status_code == 200


@pytest.fixture(scope="module")
def short_queue(tmp_path_factory):
    with service(tmp_path_factory.mktemp("queue"), max_queued_jobs=3, max_queued_lines=12) as (client, _):
        yield client


def test_a_full_queue_answers_429_until_there_is_room(short_queue):
    path = submit(short_queue, "batches", jsonl([ENDLESS] * 12))
    refused = short_queue.post("/v1/jobs", json=TABLE)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    short_queue.delete(path)
    assert finished(short_queue, submit(short_queue, "jobs", TABLE))["status"] == "done"


def test_submissions_at_one_moment_cannot_overfill_the_queue(short_queue):
    with ThreadPoolExecutor(10) as pool:
        sent = list(pool.map(lambda _: short_queue.post("/v1/batches", json=ENDLESS), range(10)))
    accepted = [response.headers["location"] for response in sent if response.status_code == 202]
    for path in accepted:
        short_queue.delete(path)
    assert 1 <= len(accepted) <= 3


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_write_that_finds_no_room_damages_nothing(tmp_path):
    with service(tmp_path) as (client, server):
        kept = submit(client, "batches", jsonl(numbered_games(10)))
        finished(client, kept)
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (2 * 2**20, unlimited))
        padded = {"game": TABLE, "id": "x" * 3 * 2**20}
        assert client.post("/v1/jobs", json=padded).status_code == 507
        assert client.post("/v1/batches", json=padded).status_code == 507
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert client.get("/v1/jobs").json() == {"jobs": []}
        assert_each_result_once(client, kept, 10)
        assert finished(client, submit(client, "jobs", padded))["status"] == "done"


def test_retention_removes_only_what_is_finished(tmp_path):
    with service(tmp_path, retention_days="1/86400") as (client, _):
        running, done = submit(client, "jobs", ENDLESS), submit(client, "jobs", TABLE)
        eventually(lambda: client.get(done).status_code == 404)
        assert client.get(running).json()["status"] == "running"


@pytest.mark.parametrize("version", range(1, database.VERSION + 1))
def test_a_store_of_each_released_format_opens_whole_and_finishes_its_work(tmp_path, version):
    shutil.copy(FIXTURES / "store" / f"v{version}" / "jobs.sqlite", tmp_path)
    wanted = fixture(f"store/v{version}/contents.json")
    with service(tmp_path, takeover_seconds=1) as (client, _):
        for path, answer in wanted["finished"].items():
            assert client.get(path).json().items() >= answer.items()
        assert records(client, wanted["batch"]) == wanted["records"]
        assert submit(client, "jobs", TABLE, headers={"Idempotency-Key": "kept"}) in wanted["finished"]
        assert_each_result_once(client, wanted["interrupted"], wanted["interrupted_total"])


def test_work_that_the_first_release_left_half_done_is_finished(tmp_path):
    shutil.copy(FIXTURES / "store" / "half-done" / "jobs.sqlite", tmp_path)
    wanted = fixture("store/half-done/contents.json")
    assert stored(tmp_path, "SELECT total - done FROM cournot_tasks WHERE status = 'running'") == [
        (15,),
        (1,),
    ]
    with service(tmp_path, takeover_seconds=1) as (client, _):
        assert_each_result_once(client, wanted["batch"], wanted["total"])
        assert finished(client, wanted["job"])["status"] == "done"


def test_a_store_from_a_later_release_is_refused_and_left_alone(tmp_path):
    shutil.copy(FIXTURES / "store" / "v1" / "jobs.sqlite", tmp_path)
    with closing(sqlite3.connect(tmp_path / "jobs.sqlite", isolation_level=None)) as store:
        store.execute("UPDATE cournot_version SET version = 999")
        before = list(store.iterdump())
        with service(tmp_path) as (client, _):
            assert "upgrade cournot" in client.post("/v1/jobs", json=TABLE).json()["detail"]
            assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        assert list(store.iterdump()) == before

"""Several processes on one PostgreSQL."""

import gzip
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from cournot.api.server.jobs import database
from tests.api.server.jobs.queueing import (
    TABLE,
    assert_each_result_once,
    finished,
    jsonl,
    numbered_games,
    reaching,
    service,
    submit,
)
from tests.processes import start_service
from tests.support import FIXTURES, connected, eventually, fixture, serving

INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)

pytestmark = pytest.mark.skipif(INITDB is None, reason="PostgreSQL's initdb is not installed")


class Postgres:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder, self.url = folder, f"postgresql://cournot@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
        if self.user:
            shutil.chown(folder, self.user)
        self.run(
            "initdb", "--username=cournot", "--auth=trust", "--no-sync", "--encoding=UTF8", "--no-locale"
        )

    def run(self, program, *arguments):
        line = [Path(INITDB).resolve().with_name(program), "--pgdata", self.folder, *arguments]
        subprocess.run(line, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k '' -h 127.0.0.1"
        self.run("pg_ctl", "start", "--log", f"{self.folder}/log", "-o", options)

    def crash(self):
        self.run("pg_ctl", "stop", "--mode=immediate")

    def execute(self, script):
        with psycopg.connect(self.url) as connection:
            connection.execute(script)

    def column(self, query):
        with psycopg.connect(self.url) as connection:
            return [row[0] for row in connection.execute(query)]


@pytest.fixture(scope="module")
def cluster():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Postgres(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()


@pytest.fixture
def postgres(cluster):
    """With an empty database."""
    cluster.execute("DROP SCHEMA IF EXISTS dbos, public CASCADE; CREATE SCHEMA public")
    return cluster


@contextmanager
def worker(environment, heartbeat):
    with start_service("worker", "--heartbeat-file", heartbeat, environment=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_batch_outlives_its_server_a_worker_and_the_database(postgres, tmp_path):
    count = 4000
    settings = {
        "COURNOT_DATABASE_URL": postgres.url,
        "COURNOT_JOB_PROCESSES": "1",
        "COURNOT_TAKEOVER_SECONDS": "3",
    }

    def done():
        return postgres.column("SELECT done FROM cournot_tasks")[0]

    with ExitStack() as stack:
        beats = [tmp_path / name for name in "ab"]
        doomed, survivor = (stack.enter_context(worker(settings, beat)) for beat in beats)
        with serving(**settings) as (url, server), connected(url) as client:
            eventually(lambda: all(beat.exists() for beat in beats))
            path = submit(client, "batches", jsonl(numbered_games(count)))
            busy = "SELECT DISTINCT executor_id FROM dbos.workflow_status WHERE status = 'PENDING'"
            eventually(lambda: len(postgres.column(busy)) == 3)
            server.kill()
            doomed.kill()
        before = done()
        eventually(lambda: done() > before)
        assert done() < count
        postgres.crash()
        with serving(**settings) as (url, _), connected(url) as client:
            assert client.get(path).status_code == client.get("/readyz").status_code == 503
            assert client.post("/v1/solve", json=TABLE).status_code == 200
            postgres.start()
            reaching(client, "/readyz", bool)
        # With no server running, the surviving worker finishes alone, the dead ones' share included.
        eventually(lambda: done() == count, 300)
        assert survivor.poll() is None
    with serving(**settings) as (url, _), connected(url) as client:
        assert_each_result_once(client, path, count)
        key = {"Idempotency-Key": "k"}
        job = submit(client, "jobs", {"game": {**TABLE, "players": ["z\0", "a"]}}, headers=key)
        assert list(finished(client, job)["result"]["equilibria"][0]["payoffs"]) == ["z\0", "a"]
        assert client.delete(job).json()["status"] == "done"


def test_a_batch_that_the_first_release_left_half_done_is_finished(postgres, tmp_path):
    wanted = fixture("store/half-done/contents.json")
    postgres.execute(gzip.decompress((FIXTURES / "store/half-done/postgresql.sql.gz").read_bytes()))
    assert postgres.column("SELECT total - done FROM cournot_tasks") == [20]
    with service(tmp_path, database_url=postgres.url, takeover_seconds=1) as (client, _):
        assert_each_result_once(client, wanted["postgresql_batch"], wanted["total"])


class TestAProcessFrozenInATransaction:
    """A connection that takes a lock and then does nothing stands for it."""

    @contextmanager
    def frozen(self, postgres, statement, idle_seconds=600):
        url = sa.make_url(postgres.url).set(drivername="postgresql+psycopg")
        engine = database.engine_for(url, "frozen", idle_seconds)
        with engine.connect() as connection:
            connection.execute(sa.text(statement))
            try:
                yield
            finally:
                connection.invalidate()
        engine.dispose()

    def test_loses_its_locks_after_a_while(self, postgres):
        with self.frozen(postgres, "SELECT pg_advisory_xact_lock(1)", idle_seconds=1):
            postgres.execute("SET lock_timeout = '30s'; SELECT pg_advisory_xact_lock(1)")

    def test_loses_them_when_it_is_taken_for_dead_and_a_stall_shows_in_readyz(self, postgres, tmp_path):
        with service(tmp_path, database_url=postgres.url, takeover_seconds=1) as (client, _):
            reaching(client, "/readyz", bool)
            with self.frozen(postgres, "LOCK cournot_results"):
                path = submit(client, "batches", jsonl(numbered_games(3)))
                postgres.execute("INSERT INTO cournot_executors VALUES ('frozen', 1)")
                assert_each_result_once(client, path, 3)
            with self.frozen(postgres, "LOCK dbos.workflow_status"):
                eventually(lambda: client.get("/readyz").status_code == 503, 30)
            reaching(client, "/readyz", bool)

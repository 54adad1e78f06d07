"""The durable queue, on DBOS. An entry is a range of one task's lines, and doing it twice is harmless."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from cournot.api.server.jobs.store import Task

# These names are part of the stored format. DBOS runs only the entries of its own application version,
# which by default is a hash of the code, so that an upgrade would strand them.
_APPLICATION = "cournot"
_VERSION = "1"
_WORKFLOW = "answer_range"
_QUEUES = ("job", "batch")
"""One for each kind of task, so that no job waits behind a large batch."""

_POLL_SECONDS = 0.5
_QUICK_POLLS = (0.01, 0.02, 0.04, 0.08, 0.16)
"""The pauses between extra polls after an entry is added or finished here: idle polling is not free."""
_LONGEST_RANGE = 2000
"""An entry costs about a tenth of a second, and this many small games take several times that."""


class Queue:
    """DBOS is one to a process, and so is this."""

    def __init__(
        self, engine: sa.Engine, executor: str, slots: int, work: Callable[[str, int, int], None]
    ) -> None:
        self._engine = engine
        self._hurried, self._closed = threading.Event(), False
        serializer = DBOSPortableJSONSerializer()
        try:
            DBOS(
                config={
                    "name": _APPLICATION,
                    "application_version": _VERSION,
                    "executor_id": executor,
                    "system_database_url": engine.url.render_as_string(),
                    "system_database_engine": engine,
                    "serializer": serializer,
                    "use_listen_notify": False,
                    # We send no notifications, but stopping waits for this poll's sleep to end.
                    "notification_listener_polling_interval_sec": 0.1,
                    "log_level": "WARNING",
                }
            )

            @DBOS.step(name=f"{_WORKFLOW}_step")
            def step(task_id: str, start: int, stop: int) -> None:
                work(task_id, start, stop)

            @DBOS.workflow(name=_WORKFLOW)
            def answer_range(task_id: str, start: int, stop: int) -> None:
                step(task_id, start, stop)
                self.hurry()

            DBOS.launch()
            for name in _QUEUES:
                DBOS.register_queue(
                    name,
                    worker_concurrency=slots,
                    polling_interval_sec=_POLL_SECONDS,
                    on_conflict="always_update",
                )
            self._client = DBOSClient(
                system_database_engine=engine,
                serializer=serializer,
                application_name=_APPLICATION,
                retry_connection_errors=False,
            )
        except Exception:
            DBOS.destroy(destroy_registry=True)
            raise
        self._poller = threading.Thread(target=self._poll_when_hurried, name="cournot-poller", daemon=True)
        self._poller.start()

    def hurry(self) -> None:
        self._hurried.set()

    def _poll_when_hurried(self) -> None:
        while self._hurried.wait() and not self._closed:
            self._hurried.clear()
            for pause in _QUICK_POLLS:
                if self._hurried.wait(pause):
                    break
                for name in _QUEUES:
                    DBOS.wake_queue(name)

    def add_task(self, connection: sa.Connection, task: Task) -> None:
        """Every batch's first range goes before any batch's second, so batches share the workers."""
        length = min(max(task.total // 32, 1), _LONGEST_RANGE)
        for turn, start in enumerate(range(0, task.total, length)):
            self._add(connection, task, start, min(start + length, task.total), turn)

    def add_range(self, task: Task, start: int, stop: int) -> None:
        if start < stop:
            with self._engine.begin() as connection:
                self._add(connection, task, start, stop, 0)

    def _add(self, connection: sa.Connection, task: Task, start: int, stop: int, turn: int) -> None:
        options: EnqueueOptions = {
            "workflow_name": _WORKFLOW,
            "queue_name": task.kind,
            "workflow_id": f"{task.id}-{start}-{stop}",
            "app_version": _VERSION,
            "priority": turn + 1,
        }
        self._client.enqueue_in_transaction(connection, options, task.id, start, stop)

    def _entries(self, task_id: str, status: str | None = None) -> list[str]:
        found = self._client.list_workflows(
            workflow_id_prefix=task_id, status=status, load_input=False, load_output=False
        )
        return [entry.workflow_id for entry in found]

    def cancel(self, task_id: str) -> None:
        """Entries that are running see for themselves that their task is over."""
        self._client.cancel_workflows(self._entries(task_id, "ENQUEUED"))

    def delete(self, task_id: str) -> None:
        self._client.delete_workflows(self._entries(task_id))

    def take_over(self, alive: Callable[[], Collection[str]]) -> int:
        """Queue again the entries whose executor is gone: DBOS waits for ever for it to return."""
        running = self._client.list_workflows(status="PENDING", load_input=False, load_output=False)
        # Asked second, so that an executor which has only just taken an entry is among the living.
        living = alive()
        orphans = [entry for entry in running if entry.executor_id not in living]
        for entry in orphans:
            self._client.resume_workflow(entry.workflow_id, queue_name=entry.queue_name)
        return len(orphans)

    def close(self) -> None:
        self._closed = True
        self.hurry()
        self._poller.join()
        self._client.destroy()
        DBOS.destroy(destroy_registry=True)

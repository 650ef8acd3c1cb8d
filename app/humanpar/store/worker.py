"""Doing queued jobs, durably, with DBOS. A process can hold one worker."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta

from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer
from sqlalchemy import delete, select
from sqlalchemy.exc import DBAPIError

from humanpar.errors import Misconfigured
from humanpar.store import jobs, logs
from humanpar.store.database import Store
from humanpar.store.jobs import Job
from humanpar.store.tables import Heartbeat, now

# A handler is given the store, its target's id, and a signal that the worker is stopping.
Handler = Callable[[Store, str, threading.Event], None]

_BEAT_SECONDS = 2
_SILENCE = timedelta(seconds=15)
_POLL_SECONDS = 0.2
_SECONDS_TO_FINISH = 10
RETRY_SECONDS = 30

logger = logging.getLogger(__name__)


@contextmanager
def working(store: Store, handlers: Mapping[Job, Handler]) -> Iterator[None]:
    with logs.discreet(), _launched(store, handlers):
        yield


@contextmanager
def _launched(store: Store, handlers: Mapping[Job, Handler]) -> Iterator[None]:
    worker_id = secrets.token_hex(8)
    stopping = threading.Event()
    _register(store, handlers, stopping)
    _beat(store, worker_id, _SILENCE)
    dbos = DBOS(config=_config(store, worker_id))
    DBOS.launch()
    watch = threading.Thread(target=_watch, args=(store, worker_id, stopping), daemon=True)
    watch.start()
    try:
        for queue, at_once in jobs.AT_ONCE.items():
            DBOS.register_queue(
                queue, worker_concurrency=at_once, polling_interval_sec=_POLL_SECONDS
            )
        yield
    finally:
        stopping.set()
        watch.join()
        _stop_claiming(dbos)
        busy = DBOS.list_workflows(executor_id=worker_id, status="PENDING", limit=1)
        patience = _SECONDS_TO_FINISH if busy else 0
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=patience)
        # Failing this, the heartbeat runs out by itself.
        with suppress(DBAPIError, Misconfigured):
            _beat(store, worker_id, timedelta(0))


def _stop_claiming(dbos: DBOS) -> None:
    """DBOS would close its executor first, and then fail to start a job that it was claiming."""
    sleepers = list(getattr(dbos, "_queue_wake_events", {}).values())
    for event in (*dbos.background_thread_stop_events, *sleepers):
        event.set()
    for thread in threading.enumerate():
        if thread.name.startswith("queue-worker-"):
            thread.join(_SECONDS_TO_FINISH)


def _config(store: Store, worker_id: str) -> DBOSConfig:
    return DBOSConfig(
        name=jobs.APPLICATION,
        application_version=jobs.APPLICATION_VERSION,
        executor_id=worker_id,
        system_database_url=store.url.render_as_string(hide_password=False),
        serializer=DBOSPortableJSONSerializer(),
        log_level="WARNING",
    )


def _register(store: Store, handlers: Mapping[Job, Handler], stopping: threading.Event) -> None:
    @DBOS.step(name="do")
    def do(name: str, target_id: str) -> None:
        job = Job(name)
        try:
            handlers[job](store, target_id, stopping)
        except Exception:
            # DBOS would keep the error's text, which may quote content, and never try again.
            logger.exception("Job %s failed on %s, and will be tried again.", job, target_id)
            _queue_again(store, job, target_id, stopping)

    @DBOS.workflow(name=jobs.WORKFLOW)
    def job(name: str, target_id: str) -> None:
        do(name, target_id)


def _queue_again(store: Store, job: Job, target_id: str, stopping: threading.Event) -> None:
    """The job would be lost, so this waits out a busy database, and needs no new key."""
    while True:
        try:
            with store.begin(needs_key=False) as db:
                return jobs.enqueue(db, job, target_id, delay_seconds=RETRY_SECONDS)
        except DBAPIError:
            if stopping.wait(_BEAT_SECONDS):
                raise


def _beat(store: Store, worker_id: str, lasting: timedelta) -> None:
    with store.begin(needs_key=False) as db:
        db.merge(Heartbeat(worker_id=worker_id, expires_at=now() + lasting))


def _watch(store: Store, worker_id: str, stopping: threading.Event) -> None:
    """Show that this worker lives, and requeue the jobs of any that has fallen silent."""
    while True:
        try:
            _beat(store, worker_id, _SILENCE)
            _take_over(store)
        except Exception:
            logger.exception("The worker could not reach the database, and will try again.")
        if stopping.wait(_BEAT_SECONDS):
            return


def _take_over(store: Store) -> None:
    with store.read() as db:
        silent = list(db.scalars(select(Heartbeat.worker_id).where(Heartbeat.expires_at < now())))
    if silent:
        DBOS.recover_workflows(silent)
        with store.begin(needs_key=False) as db:
            db.execute(delete(Heartbeat).where(Heartbeat.worker_id.in_(silent)))

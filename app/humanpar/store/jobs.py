"""Asking for work to be done later. This is also how a lower layer signals a higher one."""

from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from humanpar.store.database import Store, store_of
from humanpar.store.tables import now

if TYPE_CHECKING:
    from dbos import DBOSClient

APPLICATION = "humanpar"
# Fixed, because DBOS gives a job only to a worker of the version that queued it.
APPLICATION_VERSION = "1"
WORKFLOW = "job"
# Runs can take days, fits minutes and webhooks their timeout. None may crowd out the short jobs.
RUN_QUEUE, FIT_QUEUE, HOOK_QUEUE, SHORT_QUEUE = "runs", "fits", "webhooks", "short"
AT_ONCE = {RUN_QUEUE: 16, FIT_QUEUE: 1, HOOK_QUEUE: 8, SHORT_QUEUE: 16}


class Job(StrEnum):
    """A job takes one id and never content. It may be done twice, so it must be safe to repeat."""

    RUN_SUBJECT = "run_subject"
    ADVANCE_PILOT = "advance_pilot"
    ADVANCE_PANEL = "advance_panel"
    ADVANCE_BASELINE_RUN = "advance_baseline_run"
    ADVANCE_TRIAL = "advance_trial"
    ADVANCE_ADAPTIVE_TRIAL = "advance_adaptive_trial"
    ADVANCE_CONTEST = "advance_contest"
    ADVANCE_DISPUTE = "advance_dispute"
    COMPARE_PAGES = "compare_pages"
    WANT_PROFILE = "want_profile"
    FIT_PROFILE = "fit_profile"
    CHECK_WARNINGS = "check_warnings"
    DELIVER_WEBHOOK = "deliver_webhook"
    SCRUB = "scrub"


_QUEUES = {Job.RUN_SUBJECT: RUN_QUEUE, Job.FIT_PROFILE: FIT_QUEUE, Job.DELIVER_WEBHOOK: HOOK_QUEUE}


def enqueue(db: Session, job: Job, target_id: str, *, delay_seconds: float | None = None) -> None:
    """The job exists if, and only if, this transaction commits."""
    from dbos import EnqueueOptions

    options = EnqueueOptions(
        workflow_name=WORKFLOW,
        queue_name=_QUEUES.get(job, SHORT_QUEUE),
        app_version=APPLICATION_VERSION,
    )
    if delay_seconds is not None:
        options["delay_seconds"] = delay_seconds
    _client(store_of(db)).enqueue_in_transaction(db, options, job.value, target_id)


def enqueue_at(db: Session, job: Job, target_id: str, deadline: datetime) -> None:
    # A second late, so that the job never finds the deadline still just ahead.
    enqueue(db, job, target_id, delay_seconds=max((deadline - now()).total_seconds(), 0) + 1)


@lru_cache(maxsize=1)
def _client(store: Store) -> "DBOSClient":
    from dbos import DBOSClient, DBOSPortableJSONSerializer

    return DBOSClient(
        system_database_engine=store.engine,
        serializer=DBOSPortableJSONSerializer(),
        application_name=APPLICATION,
        lazy=True,
    )

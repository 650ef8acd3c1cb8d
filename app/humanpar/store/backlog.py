"""How much work there is, and how many workers there are to do it."""

from sqlalchemy import column, func, select, table
from sqlalchemy.orm import Session

from humanpar.store.jobs import AT_ONCE
from humanpar.store.tables import Heartbeat, now

_STATES = {"DELAYED": "scheduled", "ENQUEUED": "waiting", "PENDING": "running"}


def unfinished_jobs(db: Session) -> dict[tuple[str, str], int]:
    """By queue and state. DBOS's own calls would fetch every job, and wait out a lost database."""
    schema = "dbos" if db.get_bind().dialect.name == "postgresql" else None
    queue, status = table(
        "workflow_status", column("queue_name"), column("status"), schema=schema
    ).c
    counts = {(name, state): 0 for name in AT_ONCE for state in _STATES.values()}
    query = select(queue, status, func.count()).where(queue.in_(AT_ONCE), status.in_(_STATES))
    for name, its_status, count in db.execute(query.group_by(queue, status)):
        counts[name, _STATES[its_status]] = count
    return counts


def live_workers(db: Session) -> int:
    return db.scalar(select(func.count()).where(Heartbeat.expires_at > now())) or 0

"""A subject's limits on requests. They are kept in the store, so they hold across processes.

Each request joins its subject's line, and goes once it is near the front and its time has come.
"""

import asyncio
import logging
import secrets
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from humanpar.store.database import Store
from humanpar.store.tables import add, get, now
from humanpar.subjects.endpoint import Pace
from humanpar.subjects.tables import Subject, Turn

# A process that dies holds its turns no longer than this.
_LEASE = timedelta(seconds=20)
_RENEWAL_SECONDS = 4
_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.1, 5

logger = logging.getLogger(__name__)


class Line:
    """One job's part in a subject's line."""

    def __init__(self, store: Store, subject_id: str) -> None:
        self.store, self.subject_id, self.holder = store, subject_id, secrets.token_hex(8)

    @asynccontextmanager
    async def lane(self) -> AsyncIterator[Pace]:
        """For one request after another. Each gives up its turn as the next joins the line."""
        lane = _Lane(self)
        try:
            yield lane
        finally:
            await asyncio.to_thread(lane.leave)

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Goes around the event loop, whose cancelled tasks may leave turns behind."""
        ended = threading.Event()
        renewal = threading.Thread(target=self._keep_renewing, args=(ended,), daemon=True)
        renewal.start()
        try:
            yield
        finally:
            ended.set()
            renewal.join()
            with self.store.begin() as db:
                db.execute(delete(Turn).where(Turn.holder == self.holder))

    def _keep_renewing(self, ended: threading.Event) -> None:
        ours = update(Turn).where(Turn.holder == self.holder)
        while not ended.wait(_RENEWAL_SECONDS):
            try:
                with self.store.begin() as db:
                    db.execute(ours.values(expires_at=now() + _LEASE))
            except Exception:
                logger.exception("A run could not renew its turns, and will try again.")


class _Lane(Pace):
    def __init__(self, joined: Line) -> None:
        self._line, self._store, self._id = joined, joined.store, secrets.token_hex(8)

    async def take_turn(self) -> None:
        wait = await asyncio.to_thread(self._try, rejoin=True)
        while wait:
            await asyncio.sleep(min(wait, _LONGEST_POLL_SECONDS))
            wait = await asyncio.to_thread(self._look) or await asyncio.to_thread(self._try)

    async def hold(self, seconds: float) -> None:
        """Every request to the subject waits, and not only the one that was told to."""
        await asyncio.to_thread(self._put_off, seconds)

    def leave(self) -> None:
        with self._store.begin() as db:
            db.execute(delete(Turn).where(Turn.id == self._id))

    def _put_off(self, seconds: float) -> None:
        with self._store.begin() as db:
            subject, until = get(db, Subject, self._line.subject_id), now()
            until += timedelta(seconds=seconds)
            subject.held_until = max(until, subject.held_until or until)

    def _look(self) -> float:
        """Waiting takes no write lock."""
        with self._store.read() as db:
            turn = db.get(Turn, self._id)
            return _wait(db, get(db, Subject, turn.subject_id), turn) if turn else 0

    def _try(self, *, rejoin: bool = False) -> float:
        """Takes the turn, or gives the seconds to wait before looking again."""
        with self._store.begin() as db:
            subject = get(db, Subject, self._line.subject_id)
            lapsed = Turn.expires_at < now()
            db.execute(delete(Turn).where(lapsed | (Turn.id == self._id) if rejoin else lapsed))
            wait = _wait(db, subject, db.get(Turn, self._id) or self._join(db))
            if not wait and subject.requests_per_minute:
                subject.last_request_at = now()
            return wait

    def _join(self, db: Session) -> Turn:
        subject_id = self._line.subject_id
        last = db.scalar(select(func.max(Turn.position)).where(Turn.subject_id == subject_id))
        turn = Turn(id=self._id, subject_id=subject_id, position=(last or 0) + 1)
        turn.holder, turn.expires_at = self._line.holder, now() + _LEASE
        return add(db, turn)


def _wait(db: Session, subject: Subject, turn: Turn) -> float:
    moment = now()
    soonest = max(moment, subject.held_until or moment)
    if subject.requests_per_minute and subject.last_request_at:
        gap = timedelta(minutes=1 / subject.requests_per_minute)
        soonest = max(soonest, subject.last_request_at + gap)
    ahead = select(func.count()).where(
        Turn.subject_id == subject.id, Turn.position < turn.position, Turn.expires_at >= moment
    )
    is_full = db.execute(ahead).scalar_one() >= subject.concurrency
    return max((soonest - moment).total_seconds(), _POLL_SECONDS if is_full else 0)

"""The job that puts a run's questions to its subject, and stores each first answer."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import httpx
from sqlalchemy.orm import Session

from humanpar.participation import answers
from humanpar.protocol.answers import final_answer
from humanpar.questions.service import png_of
from humanpar.schemas.subjects import RunState
from humanpar.store.database import Store
from humanpar.store.jobs import Job, enqueue
from humanpar.store.tables import get
from humanpar.subjects import runs
from humanpar.subjects import service as subjects
from humanpar.subjects.canary import canary_page
from humanpar.subjects.endpoint import Endpoint, Fault
from humanpar.subjects.tables import Run, RunQuestion, Subject
from humanpar.subjects.wire import Reply

TRIES = 4
# This many failures in a row mean that the endpoint is at fault, not the questions.
_PATIENCE = 3


class _Ended(Exception):
    """The run was ended from outside, as by its deadline."""


def run_subject(store: Store, run_id: str, stopping: threading.Event) -> None:
    with store.read() as db:
        run = get(db, Run, run_id)
        if run.state is not RunState.RUNNING:
            return
        asking = _Asking(store, run, get(db, Subject, run.subject_id), runs.unanswered(db, run_id))
    asyncio.run(asking.until(stopping))
    with store.begin() as db:
        run = get(db, Run, run_id)
        if run.state is not RunState.RUNNING:
            return
        if not runs.unanswered(db, run_id):
            runs.finish(db, run)
        elif asking.fault is not None:
            runs.pause(db, run, str(asking.fault))
        else:
            enqueue(db, Job.RUN_SUBJECT, run_id)


class _Asking:
    def __init__(self, store: Store, run: Run, subject: Subject, question_ids: list[str]) -> None:
        self.fault: Fault | None = None
        self._store, self._run_id, self._waiting = store, run.id, deque(question_ids)
        self._endpoint_checked, self._concurrency = run.endpoint_checked, subject.concurrency
        self._failures_in_a_row = 0
        self._endpoint = Endpoint(
            subjects.manifest_of(subject),
            subject.credential,
            run.max_answer_length,
            store.settings.request_timeout,
        )

    async def until(self, stopping: threading.Event) -> None:
        work = asyncio.create_task(self._ask_all())
        while not work.done() and not stopping.is_set():
            await asyncio.wait([work], timeout=0.2)
        if work.done():
            work.result()

    async def _ask_all(self) -> None:
        try:
            if not self._endpoint_checked:
                await self._check_endpoint()
            async with asyncio.TaskGroup() as group:
                for _ in range(min(self._concurrency, len(self._waiting))):
                    group.create_task(self._ask_in_turn())
        except* Fault as faults:
            self.fault = Fault(f"The public test page got no answer. {faults.exceptions[0]}")
        except* _Ended:
            self._waiting.clear()

    async def _check_endpoint(self) -> None:
        async with self._endpoint.client() as client:
            await self._ask(client, partial(asyncio.to_thread, canary_page))
        await asyncio.to_thread(self._note_checked)

    async def _ask_in_turn(self) -> None:
        # A client each: one shared between many requests spends its time searching its pool.
        async with self._endpoint.client() as client:
            while self._waiting:
                question_id = self._waiting.popleft()
                try:
                    page = partial(asyncio.to_thread, self._release, question_id)
                    reply = await self._ask(client, page)
                except Fault as fault:
                    self._note_failure(fault)
                else:
                    self._failures_in_a_row = 0
                    await asyncio.to_thread(self._keep, question_id, reply)

    async def _ask(self, client: httpx.AsyncClient, page: Callable[[], Awaitable[bytes]]) -> Reply:
        for tried in range(TRIES - 1):
            try:
                return await self._endpoint.ask(client, await page())
            except Fault as fault:
                if not fault.passing:
                    raise
                await asyncio.sleep(max(fault.wait, self._store.settings.retry_wait * 2**tried))
        return await self._endpoint.ask(client, await page())

    def _note_failure(self, fault: Fault) -> None:
        self.fault = fault
        self._failures_in_a_row += 1
        if fault.general or self._failures_in_a_row >= _PATIENCE:
            self._waiting.clear()

    def _running(self, db: Session) -> Run:
        run = get(db, Run, self._run_id)
        if run.state is not RunState.RUNNING:
            raise _Ended
        return run

    def _note_checked(self) -> None:
        with self._store.begin() as db:
            self._running(db).endpoint_checked = True

    def _release(self, question_id: str) -> bytes:
        """A page is given out only once its exposure is committed."""
        with self._store.begin() as db:
            runs.record_sending(db, self._running(db), question_id)
            return png_of(db, question_id)

    def _keep(self, question_id: str, reply: Reply) -> None:
        converted = final_answer(reply.text)
        with self._store.begin() as db:
            run = self._running(db)
            asked = db.get_one(RunQuestion, (run.id, question_id))
            if not asked.answered:
                asked.answered = True
                answers.store(
                    db,
                    question_id,
                    reply.text,
                    run.max_answer_length,
                    reply.flags,
                    converted,
                    run_id=run.id,
                    reported_model=reply.model,
                    simulated=get(db, Subject, run.subject_id).simulated,
                )

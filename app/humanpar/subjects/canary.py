"""A public question, which shows that an endpoint works without spending an undisclosed one."""

import asyncio
import time
from functools import cache

from humanpar.accounts.caller import Caller
from humanpar.accounts.policies import current
from humanpar.generators.drawing import Text, render
from humanpar.protocol.answers import final_answer
from humanpar.protocol.keys import score_by_key
from humanpar.protocol.rubrics import NumberRubric
from humanpar.schemas.subjects import EndpointTest
from humanpar.store.database import Store
from humanpar.store.lookup import find
from humanpar.subjects import service as subjects
from humanpar.subjects.endpoint import Endpoint, Fault
from humanpar.subjects.wire import Reply

_TEST_SECONDS = 60


@cache
def canary_page() -> bytes:
    return render((Text("What is 2 + 3?"),))


def try_endpoint(store: Store, subject_id: str, by: Caller) -> EndpointTest:
    with store.read() as db:
        subject, limit = find(db, subjects.owned_by(by), subject_id), current(db).max_answer_length
        timeout = min(_TEST_SECONDS, store.settings.request_timeout)
        endpoint = Endpoint(subjects.manifest_of(subject), subject.credential, limit, timeout)
    began, answer, fault = time.monotonic(), None, None
    try:
        answer = final_answer(asyncio.run(_ask_once(endpoint)).text)[:limit]
    except Fault as failure:
        fault = str(failure)
    return EndpointTest(
        answer=answer,
        is_right=score_by_key(NumberRubric(answer=5), answer or "") == 100,
        fault=fault,
        seconds=round(time.monotonic() - began, 2),
    )


async def _ask_once(endpoint: Endpoint) -> Reply:
    async with endpoint.client() as client:
        return await endpoint.ask(client, canary_page())

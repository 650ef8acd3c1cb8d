"""What Schemathesis draws for an operation, within its schema and outside it."""

import re

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.core import NOT_SET
from schemathesis.core.control import SkipTest
from schemathesis.transport.serialization import Binary

from tests.faults.fuzzing.drafts import REAL, Draft, File, rewritten
from tests.faults.fuzzing.scene import names_an_id

_IN_A_HEADER = re.compile(r"[\t -~\x80-\xff]*")


def generated(operation, plain, examples, random):
    """Most ids become real ones, and most files those of the `plain` request."""

    def grounded(name, value):
        if isinstance(value, Binary | bytes):
            return File("drawn", getattr(value, "data", value))
        is_id = names_an_id(name) and isinstance(value, str)
        return REAL if is_id and random.random() < 0.9 else value

    for mode, count in (
        (GenerationMode.POSITIVE, examples),
        (GenerationMode.NEGATIVE, examples // 2),
    ):
        for case in _cases(operation, mode, count, random.getrandbits(64)):
            body = None if case.body is NOT_SET else rewritten(case.body, grounded)
            if isinstance(body, dict) and isinstance(plain.body, dict) and random.random() < 0.7:
                body |= {name: each for name, each in plain.body.items() if _is_file(each)}
            headers = {
                name: str(value)
                for name, value in case.headers.items()
                if name == "Idempotency-Key" and _IN_A_HEADER.fullmatch(str(value))
            }
            query = rewritten(dict(case.query), grounded)
            yield Draft(plain.path, query, headers, body, case.media_type, note=mode.value)


def _is_file(value):
    return isinstance(value[0] if isinstance(value, list) and value else value, File)


def _cases(operation, mode, count, number):
    """All are drawn before any is sent, since Hypothesis needs a test that can be repeated."""
    cases, ids = [], {each.name: "real" for each in operation.path_parameters}

    @seed(number)
    @settings(
        max_examples=count,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode, path_parameters=ids))
    def draw(case):
        cases.append(case)

    if operation.body or operation.query:
        try:
            draw()
        except (SkipTest, Unsatisfiable):
            if mode is GenerationMode.POSITIVE:
                raise
    return cases

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.serving import nothing_stored
from tests.support.world import NUMBER, ids, page


@pytest.fixture
def world(shared_world):
    return shared_world


def _upload(user, key, seed):
    form = {
        "files": {"image": ("q.png", page(seed))},
        "data": {"rubric": json.dumps(NUMBER), "area": "language"},
    }
    return user.send("POST", "/questions", headers={"Idempotency-Key": key}, **form)


def test_a_repeated_create_is_done_once_even_at_the_same_moment(world):
    challenger = world.account("challenger")
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: _upload(challenger, '"one"', "a"), range(4)))

    assert {(reply.status_code, reply.text) for reply in replies} == {(201, replies[0].text)}
    assert len(challenger.all("/questions")) == 1


def test_a_key_cannot_be_used_for_something_else(world):
    _upload(world.challenger, "two", "a")
    with nothing_stored(world):
        reply = _upload(world.challenger, "two", "b")
    assert reply.status_code == 422
    assert "different request" in reply.json()["detail"]


def test_one_accounts_key_does_not_replay_anothers_reply(world):
    first, second = (_upload(world.account("challenger"), "same", "a").json() for _ in range(2))
    assert first["organisation_id"] != second["organisation_id"]


def test_paging_gives_everything_once_and_in_order(world):
    challenger = world.account("challenger")
    uploaded = [world.upload(by=challenger) for _ in range(7)]

    assert ids(challenger.all("/questions", limit=3)) == ids(uploaded)
    assert challenger.get("/questions", limit=7)["next_cursor"] is None
    assert "next_cursor" in challenger.refused(422, "GET", "/questions?cursor=x")
    assert "next_cursor" in world.auditor.refused(422, "GET", "/ledger/entries?cursor=x")


def test_the_docs_are_open_and_load_nothing_from_elsewhere(world):
    http = world.operator.http
    assert http.get("/healthz").json() == {"status": "ok"}
    docs = http.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', docs)
    assert len(assets) >= 2
    assert all(asset.startswith("/") and http.get(asset).is_success for asset in assets)


def test_every_create_documents_its_key_and_every_route_its_problems(world):
    paths = world.operator.http.get("/openapi.json").json()["paths"]
    for path, methods in paths.items():
        for operation in methods.values():
            assert ("4XX" in operation["responses"]) == path.startswith("/v1")
            if "201" in operation["responses"] and path != "/v1/participants":
                assert "Idempotency-Key" in [each["name"] for each in operation["parameters"]]


def test_pages_are_never_cached(world):
    reply = world.challenger.send("GET", world.upload()["image_url"])
    assert reply.headers["cache-control"] == "no-store"


def test_no_reply_is_described_by_a_pattern_that_json_schema_reads_otherwise(world):
    """There `\\w` is only ASCII, and an area may be named in any script."""
    schemas = world.operator.http.get("/openapi.json").json()["components"]["schemas"]
    narrow = {name for name, schema in schemas.items() if "\\\\w" in json.dumps(schema)}
    assert narrow <= {"NewOrganisation", "OrganisationChange"}

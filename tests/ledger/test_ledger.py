import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest
import rfc8785
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from humanpar.protocol.commitments import leaf_hash, merkle_root
from tests.support.serving import contents
from tests.support.world import GRADED, page

# The test vectors of transparency-dev/merkle.
LEAVES = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657"]
LEAVES += ["606162636465666768696a6b6c6d6e6f"]
ROOTS = {
    0: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    1: "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
    3: "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
    6: "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
    8: "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
}
MARKER = "marker-7f3a"


@pytest.fixture(scope="module")
def world(shared_world):
    """A closed trial, with a marker in everything secret."""
    world = shared_world
    rubric = GRADED | {"criteria": [{"description": f"Says {MARKER}", "points": 100}]}
    world.secret = world.upload(rubric, name=MARKER, family=MARKER, image=page(MARKER))
    challenge = world.challenge([world.secret], panel=None)
    panel = world.operator.post("/panels", challenge_id=challenge["id"])
    world.join(world.invite(panel["id"], "respondent"), f"person-{MARKER}")
    world.answer(panel["id"], lambda person, png: f"{MARKER} {42 if person else 7}")
    world.trial(challenge, world.claim(world.endpoint(lambda png: MARKER), credential=MARKER))
    return world


@pytest.mark.parametrize("size", ROOTS)
def test_the_tree_gives_the_published_roots(size):
    leaves = [leaf_hash(bytes.fromhex(leaf)) for leaf in LEAVES[:size]]
    assert merkle_root(leaves).hex() == ROOTS[size]


def test_the_protocols_events_are_recorded_in_order(world):
    routine = ("organisation", "account", "token", "policy", "invitation")
    events = [each["event"] for each in world.events() if not each["event"].startswith(routine)]
    assert events.index("panel.completed") < events.index("trial.started")
    events.remove("panel.completed")
    assert events == [
        "question.uploaded",
        "pilot.started",
        "pilot.decided",
        "challenge.composed",
        "challenge.approved",
        "panel.opened",
        "subject.registered",
        "subject.sealed",
        "prior.declared",
        "claim.opened",
        "trial.requested",
        "trial.started",
        "claim.updated",
        "trial.ended",
    ]


def test_entries_have_no_gaps_and_hash_to_the_checkpoint(world):
    def register(number):
        world.operator.send("POST", "/organisations", json={"name": f"\U0001f600 {number % 6}"})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(register, range(16)))

    entries = world.auditor.all("/ledger/entries", limit=7)
    assert [each["entry"]["index"] for each in entries] == list(range(len(entries)))
    leaves = [hashlib.sha256(b"\0" + rfc8785.dumps(each["entry"])).digest() for each in entries]
    assert [leaf.hex() for leaf in leaves] == [each["leaf_hash"] for each in entries]
    checkpoint = {"size": len(leaves), "root": merkle_root(leaves).hex()}
    assert world.lab.get("/ledger/checkpoint") == checkpoint


@pytest.mark.parametrize("table", ["ledger", "history_entries"])
@pytest.mark.parametrize("change", ["DELETE FROM {}", "UPDATE {} SET {} = 0"])
def test_the_database_itself_refuses_to_change_the_record(world, table, change):
    column = "position" if table == "ledger" else "number"
    with pytest.raises(DBAPIError, match="append-only"), world.store.begin() as db:
        db.execute(text(change.format(table, column)))


def test_no_secret_is_in_the_ledger_or_shown_to_a_lab_or_an_auditor(world):
    assert MARKER not in str(world.events())
    for user in (world.lab, world.auditor):
        for group in ("questions", "subjects", "claims", "trials"):
            assert MARKER not in user.send("GET", f"/{group}").text
        assert MARKER not in str(user.get(f"/claims/{user.all('/claims')[0]['id']}/history"))


def test_no_secret_or_token_lies_in_the_database_in_the_clear(world):
    with world.store.read() as db:
        stored = [
            db.execute(text(f"SELECT * FROM {table}")).all() for table in contents(world.store)
        ]
    cells = [cell for rows in stored for row in rows for cell in row]
    everything = b"".join(cell if isinstance(cell, bytes) else str(cell).encode() for cell in cells)
    everything += b"".join(path.read_bytes() for path in world.store.settings.home.iterdir())

    assert b"trial.ended" in everything
    for secret in (MARKER.encode(), world.lab.token.encode(), world.image(world.secret)[50:100]):
        assert secret not in everything


def test_nothing_in_the_ledger_leads_from_a_trial_to_its_questions(world):
    [upload] = world.events("question.uploaded")
    trail = str([e for e in world.events() if not e["event"].startswith(("question.", "pilot."))])
    for mark in (world.secret["id"], *upload["data"]["commitments"].values()):
        assert mark not in trail

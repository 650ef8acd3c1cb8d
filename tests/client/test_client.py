"""The client against the real service."""

import io
import zipfile
from pathlib import Path

import pytest

from humanpar import errors
from humanpar.client import BadReply, BatchRefused, Client, StillWaiting, _api
from humanpar.protocol.rubrics import NumberRubric
from humanpar.schemas.claims import History
from humanpar.schemas.simulations import Design
from humanpar.schemas.subjects import Manifest
from tests.client.proxy import HANG_UP, TOKEN, passed_on
from tests.support.receiver import Receiver
from tests.support.shared import ROOT
from tests.support.world import manifest_for, page

EXAMPLES = ROOT / "examples/questions"


@pytest.fixture
def world(shared_world):
    return shared_world


@pytest.fixture
def challenger(world, client_of):
    return client_of(world.account("challenger"))


@pytest.fixture(scope="module")
def claim(shared_world):
    operator = shared_world.operator
    with Client(str(operator.http.base_url), operator.token) as client:
        imported = client.studies.import_(ROOT / "examples/study")
    return operator.get(f"/claims/{imported.claim_ids['all-rounder']}")


def test_a_wrong_token_role_or_path_is_explained(world, client_of):
    url = str(world.lab.http.base_url)
    with Client(url, TOKEN) as client, pytest.raises(errors.Unauthenticated) as refusal:
        client.whoami()
    assert refusal.value.cause == "The token is not an account's, or has been revoked."
    with pytest.raises(errors.Forbidden, match="challenger"):
        client_of(world.lab).pilots.list()
    with pytest.raises(BadReply, match="Check the address"):
        client_of(world.lab, f"{url}/v1/claims").whoami()


def test_files_go_as_paths_bytes_or_models(challenger):
    questions = challenger.questions
    first = questions.upload(EXAMPLES / "problem.png", str(EXAMPLES / "problem.yaml"))
    assert (first.name, first.family, first.rubric.answer) == ("problem", "change", 18)
    second = questions.upload(page(-1), NumberRubric(answer=4), area="language", name="Four")
    assert (second.name, second.area, second.rubric.answer) == ("Four", "language", 4)
    assert questions.image(second.id).startswith(b"\x89PNG")

    assert questions.update(second.id, rubric=NumberRubric(answer=5)).name == "Four"
    assert questions.rubric(second.id) == NumberRubric(answer=5)
    third = questions.upload_version(second.id, rubric=b"{kind: number, answer: 6}")
    assert (third.version, third.origin_id, third.rubric.answer) == (2, second.id, 6)
    assert questions.upload_version(third.id, family="Fours").family.lower() == "fours"


def test_an_undisclosed_question_is_not_found_by_others(world, challenger, client_of):
    question = challenger.questions.upload(page(-2), NumberRubric(answer=4), area="language")
    for other in (world.lab, world.auditor, world.challenger):
        with pytest.raises(errors.NotFound):
            client_of(other).questions.image(question.id)


def test_a_refused_batch_reports_on_each_file(challenger, tmp_path):
    for name in ("good", "bad"):
        (tmp_path / f"{name}.png").write_bytes(page(name) if name == "good" else b"no image")
        (tmp_path / f"{name}.yaml").write_text("{kind: number, answer: 1}")
    with pytest.raises(BatchRefused) as refusal:
        challenger.questions.upload_batch(tmp_path, area="language")
    refused = [Path(each.path).name for each in refusal.value.files if each.outcome == "refused"]
    assert refused == ["bad.png"]
    assert list(challenger.questions.list()) == []


def test_a_list_pages_by_itself_and_only_as_far_as_it_is_read(world, client_of, proxy, monkeypatch):
    monkeypatch.setattr(_api, "PAGE_SIZE", 4)
    proxy.reply = lambda sent: passed_on(sent, world.auditor.http)
    entries = client_of(world.auditor, proxy.url).ledger.entries()
    assert [next(entries).index for _ in range(5)] == [0, 1, 2, 3, 4]
    assert len(proxy.received) == 2
    direct = client_of(world.auditor)
    assert [each.entry for each in direct.ledger.entries(event="account.issued")] == world.events(
        "account.issued"
    )


def test_a_create_whose_reply_is_lost_happens_once(world, client_of, proxy):
    def lose_the_first(sent):
        reply = passed_on(sent, world.lab.http)
        return HANG_UP if len(proxy.received) == 1 else reply

    proxy.reply = lose_the_first
    questions = client_of(world.account("challenger"), proxy.url).questions
    made = questions.upload(page(-3), NumberRubric(answer=4), area="language")
    assert len(proxy.received) == 2
    assert [(each.id, each.version) for each in questions.list()] == [(made.id, 1)]


def test_a_callers_own_key_holds_across_calls(challenger):
    first, again = (challenger.tokens.issue("CI", idempotency_key="run-1") for _ in range(2))
    assert first == again
    assert first.token not in f"{first!r} {first}"
    assert challenger.tokens.issue("CI").id != first.id


def test_a_history_comes_whole(world, client_of, claim, monkeypatch):
    monkeypatch.setattr(_api, "LARGEST_PAGE", 1)
    claims = client_of(world.auditor).claims
    assert claims.history(claim["id"]) == History(**world.history(claim))
    again = claims.history(claim["id"], prior=0.5, without=["screened", "self-run"])
    assert (again.prior, again.without) == (0.5, ["screened", "self-run"])
    assert claim["entries"] > 1
    assert [entry.number for entry in again.history] == list(range(1, claim["entries"] + 1))


def test_a_wait_ends_at_or_past_its_state_or_says_why_not(world, client_of):
    operator, challenge = client_of(world.operator), world.challenge(1, panel=None)
    pilot_id = operator.questions.get(challenge["questions"][0]["question_id"]).pilot_id
    assert operator.pilots.wait(pilot_id, until="grading").state == "decided"

    trials, asked = operator.trials, world.ask_for_trial(challenge, world.claim())["id"]
    with pytest.raises(StillWaiting, match=r"is requested\. It waits for the operator: Recruit"):
        trials.wait(asked, timeout=0)
    trials.decline(asked, reason="Not now.")
    with pytest.raises(errors.WrongState, match="has ended as declined"):
        trials.wait(asked)


def test_none_clears_a_field_and_absence_keeps_it(world, client_of):
    subjects = client_of(world.lab).subjects
    manifest = Manifest(**manifest_for(world.endpoint()))
    made = subjects.register("Limited", manifest, credential="sk-1", requests_per_minute=6)
    kept = subjects.update(made.id, concurrency=2)
    assert (kept.has_credential, kept.requests_per_minute, kept.concurrency) == (True, 6, 2)
    cleared = subjects.update(made.id, credential=None, requests_per_minute=None)
    assert (cleared.has_credential, cleared.requests_per_minute) == (False, None)


def test_the_ledgers_proofs_are_of_its_checkpoint(world, client_of):
    ledger = client_of(world.auditor).ledger
    checkpoint = ledger.checkpoint()
    assert ledger.signed_note() == checkpoint.note
    assert ledger.inclusion_proof(0).leaf_hash == next(ledger.entries()).leaf_hash
    assert ledger.consistency_proof(1, checkpoint.size).second_root == checkpoint.root


def test_a_claims_files_are_the_services(world, client_of, claim, tmp_path):
    claims, path = client_of(world.auditor).claims, f"/claims/{claim['id']}"
    study = claims.download_study(claim["id"], tmp_path / "new" / "study.zip").read_bytes()
    assert study == world.auditor.send("GET", f"{path}/study").content
    assert any(
        name.endswith("scores.csv") for name in zipfile.ZipFile(io.BytesIO(study)).namelist()
    )
    report = claims.download_report(claim["id"], tmp_path / "report.html")
    assert claim["subject"] in report.read_text()
    with pytest.raises(errors.Forbidden):
        claims.download_study(claim["id"], tmp_path / "more.zip", detail="undisclosed")
    assert not (tmp_path / "more.zip").exists()


def test_a_webhook_is_tested_and_sent_again(world, client_of):
    webhooks = client_of(world.auditor).webhooks
    with Receiver() as receiver:
        made = webhooks.register("Alerts", receiver.url, levels=[0.9, 0.2])
        assert made.secret not in repr(made)
        assert webhooks.update(made.id, jumps=False).levels == [0.2, 0.9]
        sent = webhooks.test(made.id)
        path = f"/webhooks/{made.id}/deliveries/{sent.id}"
        world.auditor.wait_for(path, "delivered")
        webhooks.redeliver(made.id, sent.id)
        world.auditor.wait_for(path, "delivered")
    assert receiver.ids() == [sent.id, sent.id]
    assert list(webhooks.deliveries(made.id)) == [webhooks.delivery(made.id, sent.id)]
    webhooks.delete(made.id)
    assert list(webhooks.list()) == []


def test_a_simulation_takes_its_design(challenger):
    assert "average-person" in [kind.name for kind in challenger.insight.simulation_kinds()]
    design = Design(runs=1, max_challenges=2, questions=4, areas_per_challenge=2)
    run = challenger.insight.simulate(design=design)
    assert (run.design.max_challenges, len(run.paths)) == (2, 1)

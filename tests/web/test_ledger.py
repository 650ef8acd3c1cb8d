import pytest
from playwright.sync_api import expect

from humanpar.audit import saved
from humanpar.audit.verify import verify
from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.visitor import Visitor


@pytest.fixture
def world(shared_world):
    return shared_world


def _download(page, name, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


@pytest.mark.parametrize("screen", SCREENS)
def test_an_auditor_keeps_a_checkpoint_and_holds_a_later_bundle_to_it(
    world, tabs, screen, tmp_path
):
    page = tabs.signed_in(world.auditor, "/ledger", screen)
    checkpoint = world.auditor.get("/ledger/checkpoint")
    expect(page.get_by_label("Verifier key")).to_have_value(checkpoint["key"])
    expect(page.get_by_label("Signed checkpoint")).to_have_value(checkpoint["note"])
    kept = _download(page, "Download the key and checkpoint", tmp_path)
    world.organisation(name=f"{screen} {NASTY}")

    bundle = _download(page, "Download the audit bundle", tmp_path)

    report = verify(bundle, saved.checkpoints_from(kept))
    assert (report.ok, report.key_pinned, report.since) == (True, True, checkpoint["size"])
    assert report.checkpoint.size == checkpoint["size"] + 1
    page.get_by_label("From entry").fill(str(checkpoint["size"]))
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#entries summary")).to_have_count(1)
    page.get_by_text(f"{checkpoint['size']}. organisation.registered").click()
    expect(page.locator("#entries pre")).to_contain_text("<script>alert(1)</script>")
    inspect(page, "ledger-entry")


def test_only_auditors_and_operators_reach_it(world):
    for user, status in ((world.operator, 200), (world.lab, 403), (world.challenger, 403)):
        with Visitor(world, user) as visitor:
            for path in ("/ledger", "/ledger/checkpoint", "/ledger/bundle"):
                assert visitor.get(path).status_code == status


def test_a_start_that_is_no_entry_is_explained(world):
    with Visitor(world, world.auditor) as visitor:
        assert "There is no such entry" in visitor.get("/ledger?start=99999").text
        refused = visitor.get("/ledger?start=-1")
        assert (refused.status_code, "whole number" in refused.text) == (422, True)

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def world(shared_world):
    """A public claim with a voided trial, and hostile names throughout."""
    world, hostile = shared_world, shared_world.account("challenger")
    world.tested, world.question = world.claim(name=NASTY), world.upload()
    world.path = f"/claims/{world.tested['id']}"
    world.trial(world.challenge([world.question], name=NASTY), world.tested)
    voided = world.trial(world.challenge(1, by=hostile, name="x" * 200), world.tested, by=hostile)
    world.operator.post(f"/trials/{voided['id']}/void", reason=NASTY)
    world.operator.put(f"{world.path}/publication", public=True)
    return world


def _download(page, role, name):
    with page.expect_download() as started:
        page.get_by_role(role, name=name).click()
    return started.value


def _names_in(download):
    with zipfile.ZipFile(io.BytesIO(download.path().read_bytes())) as archive:
        return archive.namelist()


@pytest.mark.parametrize("screen", SCREENS)
def test_anyone_takes_a_public_claims_report_and_it_needs_nothing_else(
    world, tabs, screen, tmp_path
):
    page = tabs.open(world.path, screen)
    download = _download(page, "link", "Download report")
    download.save_as(saved := tmp_path / download.suggested_filename)
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    page.goto(saved.as_uri())

    expect(page.get_by_role("heading", level=1)).to_have_text(f"Is {NASTY} at human level?")
    shown = float(page.locator(".headline").inner_text().removesuffix("%"))
    assert shown == round(100 * world.history(world.tested)["confidence"], 1)
    expect(page.get_by_text("Entry 3 corrects entry 2, after a void.")).to_contain_text(NASTY)
    assert page.locator(".history-chart circle").count() == 4
    assert page.locator("script, img, link, a, iframe").count() == 0
    assert requests == [saved.as_uri()]
    inspect(page, "report")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 672, "height": 1000})
    inspect(page, "report-printed")


def test_an_operator_takes_each_study_and_only_the_button_records_a_look(world, tabs):
    page, image = tabs.signed_in(world.operator, world.path), f"images/{world.question['id']}.png"

    def kinds():
        exposures = world.challenger.all(f"/questions/{world.question['id']}/exposures")
        return [each["kind"] for each in exposures]

    for link in ("Study of the evidence", "Study of every score"):
        names = _names_in(_download(page, "link", link))
        assert ("scores.csv" in names, image in names) == (True, False)
    assert "viewed" not in kinds()
    page.get_by_text("With undisclosed content").click()
    inspect(page, "claim-exports")

    assert image in _names_in(_download(page, "button", "Download, and record the look"))
    assert "viewed" in kinds()


def test_a_challenger_takes_its_pilot(world, tabs):
    pilot_id = world.challenger.get(f"/questions/{world.question['id']}")["pilot_id"]
    page = tabs.signed_in(world.challenger, f"/pilots/{pilot_id}")

    assert f"images/{world.question['id']}.png" in _names_in(_download(page, "link", "as a study"))


def test_an_address_gives_no_more_than_its_reader_may_have(world):
    private = f"/claims/{world.claim()['id']}"
    with Visitor(world) as nobody, Visitor(world, world.operator) as operator:
        assert nobody.get(f"{world.path}/study").status_code == 200
        assert nobody.get(f"{world.path}/study?detail=scores").status_code == 403
        assert [nobody.get(f"{private}/{end}").status_code for end in ("study", "report")] == [
            303
        ] * 2
        assert operator.get(f"{world.path}/study?detail=undisclosed").status_code == 422

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from humanpar.generators.catalogue import families
from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.uploads import saved
from tests.support.world import RIGHT, answer_all


@pytest.fixture
def world(shared_world):
    return shared_world


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_the_operator_meets_a_copy_at_approval_and_deals_with_it(world, tabs, screen):
    png = families()["problem-change"].generate(len(screen), 3).png
    other = world.account("challenger")
    original = world.upload(image=png, name="Pens and change")
    world.trial(world.challenge([original]), world.claim())
    smaller = saved(Image.open(io.BytesIO(png)).convert("RGB").resize((603, 335)), "JPEG")
    copy = world.upload(by=other, image=smaller, name=NASTY)
    world.pilot([copy], by=other)
    review = f"/challenges/{world.compose([copy], by=other)['id']}/review"
    world.operator.wait("/copies", lambda found: not found["pages_to_compare"])
    heading = "A near copy of a question that was sent to a subject"

    page = tabs.signed_in(world.operator, review, screen)
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    expect(page.locator("img.sheet")).to_have_count(0)
    page.get_by_role("button", name="Show both").click()
    expect(page.locator("img.sheet")).to_have_count(2)
    inspect(page, "review-with-copy")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("heading", name=heading)).to_have_count(0)
    page.goto("/secrecy")
    page.get_by_role("link", name="Dismissed copies").click()
    page.get_by_role("button", name="Flag it again").click()
    expect(page.get_by_role("heading", name="Flagged copies")).to_be_visible()
    page.goto("/")
    page.get_by_role("link", name="1 flagged copy", exact=True).click()
    expect(page.get_by_role("link", name=NASTY)).to_be_visible()
    inspect(page, "secrecy")
    page.get_by_role("link", name="Retire as leaked").click()
    page.get_by_label("Public reason").fill("Leaked.")
    page.get_by_role("button", name="Retire").click()
    page.wait_for_url("**/retirements")

    assert other.get(f"/questions/{copy['id']}")["retired"]
    assert world.operator.all("/copies") == []
    owner = tabs.signed_in(world.challenger, f"/questions/{original['id']}", screen)
    expect(owner.get_by_text("Viewed by Operator.")).to_be_visible()
    inspect(owner, "exposures")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_operator_erases_a_person_and_an_accounts_holder(world, tabs, screen):
    pilot = world.challenger.post("/pilots", question_ids=[world.upload()["id"]])
    person = world.join(world.invite(pilot["id"], "respondent"), f"{screen}@example.org")
    answer_all(person, lambda png: RIGHT)
    holder = world.account("lab", email=f"{screen}@example.org")

    page = tabs.signed_in(world.operator, "/secrecy", screen)
    page.get_by_label("Platform id or email").fill("nobody")
    page.get_by_role("button", name="Erase").click()
    expect(page.get_by_role("alert")).to_contain_text("Nobody has taken part")
    page.get_by_label("Platform id or email").fill(f"{screen}@example.org")
    page.get_by_role("button", name="Erase").click()
    expect(page.get_by_text("Erased the person, with 1 answer.")).to_be_visible()
    expect(page.get_by_text("also on 1 account")).to_be_visible()
    inspect(page, "erased")
    page.goto(f"/organisations/{holder.organisation_id}")
    inspect(page, "erase-holder")
    page.get_by_role("button", name="Erase its holder").click()
    expect(page.get_by_text("Erased the account's holder")).to_be_visible()

    assert screen not in page.inner_text("main")
    person.refused(401, "POST", "/places/next")
    holder.refused(401, "GET", "/me")

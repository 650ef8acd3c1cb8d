import pytest
from playwright.sync_api import expect

from tests.support.adaptive import offer
from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.endpoint import Raw
from tests.support.world import RIGHT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("screen", SCREENS)
def test_an_adaptive_trial_is_offered_started_stopped_and_read(world, tabs, screen):
    tabs.screen, replies = screen, iter([RIGHT, RIGHT, Raw(402)])
    claim = world.claim(world.endpoint(lambda png: next(replies, RIGHT)), name=NASTY)
    challenge = world.challenge(5, name=NASTY)
    offer(world, claim, world.challenge(1, panel=None))
    challenger = tabs.signed_in(world.challenger, f"/challenges/{challenge['id']}")
    challenger.get_by_role("group", name="Subjects").get_by_role("checkbox").check()
    challenger.get_by_label("Offer it to an adaptive trial").check()
    challenger.get_by_role("button", name="Ask for the trial").click()
    expect(challenger.get_by_text("Start an adaptive trial of its subject")).to_be_visible()

    operator = tabs.signed_in(world.operator, "/adaptive-trials")
    inspect(operator, "adaptive-offered")
    operator.get_by_role("link", name="Set up").click()
    expect(operator.get_by_text("5 questions to choose from")).to_be_visible()
    inspect(operator, "adaptive-new")
    operator.get_by_label("Stop at or above").fill("12")
    operator.get_by_role("button", name="Start the adaptive trial").click()
    expect(operator.get_by_role("alert")).to_contain_text("would stop at once")
    operator.get_by_label("Stop at or above").fill("")
    operator.get_by_role("button", name="Start the adaptive trial").click()
    expect(operator.get_by_role("button", name="Resume")).to_be_visible()
    expect(operator.get_by_text("on the answers that keys have scored")).to_be_visible()
    inspect(operator, "adaptive-paused")
    operator.get_by_label("Why you are stopping it").fill(NASTY)
    operator.get_by_role("button", name="Stop", exact=True).click()
    expect(operator.get_by_text("The operator stopped it")).to_be_visible()

    lab = tabs.signed_in(world.lab)
    lab.get_by_role("link", name="Open Adaptive trial of").click()
    expect(lab.get_by_text("15% at the start", exact=True)).to_be_visible()
    lab.get_by_role("button", name="Resume").click()
    expect(lab.get_by_text("From 15% to")).to_be_visible()
    expect(lab.get_by_text("3 of 5")).to_be_visible()
    inspect(lab, "adaptive-closed")
    lab.get_by_role("region", name="Its trials").get_by_role("link").click()
    expect(lab.get_by_text("Left out: 2 not sent")).to_be_visible()
    lab.goto("/adaptive-trials")
    inspect(lab, "adaptive-list")

    challenger.goto(f"/subjects/{claim['subject_id']}")
    challenger.get_by_role("link", name="Where to challenge it").click()
    expect(challenger.locator(".meter").first).to_contain_text("language")
    inspect(challenger, "advice")

"""From an upload to a moved confidence, with everybody in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support import challenger_in_browser as challenger_pages
from tests.support.browser import SCREENS
from tests.support.people_in_browser import answer_in_browser, grade_in_browser
from tests.support.world import GRADED, NUMBER, RIGHT, WRONG, page

pytestmark = pytest.mark.slow


def _answer(tabs, link):
    for person in range(4):
        said = RIGHT if person else WRONG
        assert answer_in_browser(tabs.open(), link, lambda png, said=said: said)


def _grade(tabs, link):
    for _ in range(2):
        assert grade_in_browser(tabs.open(), link, lambda answer: RIGHT in answer)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_whole_journey(world, tabs, screen):
    world.set_policy(min_respondents=4, panel_size=4)
    tabs.screen, claim = screen, world.claim(name="Sure of 42")
    challenger, operator = tabs.signed_in(world.challenger), tabs.signed_in(world.operator)

    challenger_pages.upload(challenger, page("sum"), NUMBER, "arithmetic")
    challenger_pages.upload(challenger, page("why"), GRADED, "language")
    pilot_id = challenger_pages.start_pilot(challenger)
    _answer(tabs, challenger_pages.make_link(challenger, "respondent"))
    world.challenger.wait_for(f"/pilots/{pilot_id}", "grading")
    challenger.reload()
    _grade(tabs, challenger_pages.make_link(challenger, "grader"))
    world.challenger.wait_for(f"/pilots/{pilot_id}", "decided")

    challenge_id = challenger_pages.compose(challenger, pilot_id, "Two pages")
    challenger_pages.approve(operator, challenge_id)
    challenger_pages.recruit_panel(operator, challenge_id)
    _answer(tabs, challenger_pages.make_link(operator, "respondent"))

    trial_id = challenger_pages.ask_for_trial(challenger, challenge_id, "Sure of 42")
    operator.goto(f"/trials/{trial_id}")
    operator.get_by_role("button", name="Start the trial").click()
    expect(operator.get_by_text("Waiting for graders")).to_be_visible()
    operator.reload()
    _grade(tabs, challenger_pages.make_link(operator, "grader"))
    world.operator.wait_for(f"/trials/{trial_id}", "closed")

    auditor = tabs.signed_in(world.auditor, f"/claims/{claim['id']}")
    reason = "the subject scored 100 where people scored 75 on 2 questions"
    expect(auditor.get_by_text(reason)).to_be_visible()
    assert float(auditor.locator(".headline").inner_text().removesuffix("%")) > 15

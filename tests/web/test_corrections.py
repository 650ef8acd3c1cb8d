import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.corrections import corrected, outline, wrong_on
from tests.support.world import WRONG, four_in_five

pytestmark = pytest.mark.slow


def _press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def _says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def _last_of(page):
    return page.url.rsplit("/", 1)[1]


@pytest.mark.parametrize("screen", SCREENS)
def test_an_auditor_contests_and_the_history_is_corrected(world, tabs, screen):
    unfair = world.upload(name="Regional coins")
    challenge = world.challenge([world.upload(name="Bus fares"), unfair], name="Errands")
    misses = wrong_on(world, unfair)
    claim = world.claim(world.endpoint(misses))
    trial = world.trial(challenge, claim)

    auditor = tabs.signed_in(world.auditor, f"/trials/{trial['id']}", screen)
    _press(auditor, "Contest the challenge", "link")
    auditor.get_by_label("Why its pilots").fill(NASTY)
    inspect(auditor, "contest-new")
    _press(auditor, "Ask for the contest")
    _says(auditor, "Asked for by")
    contest_id = _last_of(auditor)
    operator = tabs.signed_in(world.operator, f"/contests/{contest_id}", screen)
    _says(operator, NASTY)
    operator.get_by_label("Who they are").fill("Adults of any schooling.")
    inspect(operator, "contest-requested")
    _press(operator, "Start")
    _says(operator, "New respondents")
    inspect(operator, "contest-answering")
    world.answer(contest_id, lambda n, png: WRONG if misses(png) == WRONG else four_in_five(n, png))

    for page in (auditor, operator):
        _says(page, "It revoked 1 of 2 questions")
    _says(operator, "Regional coins")
    assert "Regional coins" not in auditor.content()
    inspect(operator, "contest-decided")
    auditor.goto("/contests")
    inspect(auditor, "contests")
    auditor.goto(f"/claims/{claim['id']}")
    _says(auditor, "a contest revoked questions of entry 1")
    inspect(auditor, "claim-contested")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_lab_disputes_and_the_operator_reviews_retires_and_voids(world, tabs, screen):
    questions = [world.upload(name=name) for name in ("Fares", "Change", "Stamps")]
    challenge = world.challenge(questions, name="Errands")
    claim = world.claim(world.endpoint(wrong_on(world, questions[0])))
    trial = world.trial(challenge, claim)

    lab = tabs.signed_in(world.lab, f"/trials/{trial['id']}", screen)
    lab.get_by_label("Why you doubt").fill(NASTY)
    inspect(lab, "trial-disputable")
    _press(lab, "Dispute the trial")
    _says(lab, "3 to review")
    operator = tabs.signed_in(world.operator, f"/disputes/{_last_of(lab)}", screen)
    _press(operator, "Review the keys", "link")
    operator.locator("main form button").click()
    operator.get_by_role("group", name="The key of Fares").get_by_label("Is wrong").check()
    inspect(operator, "dispute-keys")
    _press(operator, "Finish the review")
    _says(lab, "Of 3: 2 upheld, 0 passed to graders, 1 wrong.")
    inspect(lab, "dispute-decided")

    operator.goto(f"/questions/{questions[1]['id']}")
    _press(operator, "Retire", "link")
    operator.get_by_label("Public reason").fill("It was posted on a forum.")
    operator.get_by_label("Leaked since").fill("2020-01-01T00:00")
    inspect(operator, "retirement-new")
    _press(operator, "Retire")
    _says(operator, "It made 1 correction.")
    inspect(operator, "retirements")

    operator.goto(f"/trials/{trial['id']}")
    operator.get_by_label("Public reason").fill(NASTY)
    _press(operator, "Void the trial")
    _says(operator, "The operator voided it.")
    inspect(operator, "trial-voided")
    lab.goto(f"/claims/{claim['id']}")
    _says(lab, NASTY)
    inspect(lab, "claim-corrected")
    assert outline(corrected(world, claim))[1:] == [
        ("dispute", 2, 100),
        ("retirement", 1, 100),
        ("void", 0, None),
    ]

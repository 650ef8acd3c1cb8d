import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import NASTY, inspect
from tests.support.challenger_in_browser import (
    approve,
    arrive,
    ask_for_trial,
    compose,
    inspect_at_both_widths,
    make_link,
    press,
    press_and_reload,
    recruit_panel,
    start_pilot,
)
from tests.support.shared import ROOT
from tests.support.uploads import saved
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples/questions"


def test_a_challenge_from_composing_to_a_trial_and_disclosure(world, tabs):
    page = tabs.signed_in(world.challenger, "/challenges")
    inspect_at_both_widths(page, "challenges-empty")
    page.goto("/challenges/new")
    inspect_at_both_widths(page, "challenge-new-empty")
    original = (EXAMPLES / "problem.png").read_bytes()
    twin = saved(Image.open(io.BytesIO(original)).convert("RGB"), "JPEG")
    world.upload(image=original, name="Change", family=NASTY)
    world.upload(image=twin, name=NASTY)
    pilot_id = start_pilot(page)
    world.answer(pilot_id)
    world.finish(f"/pilots/{pilot_id}", "decided")
    page.goto("/challenges/new")
    inspect_at_both_widths(page, "challenge-new-full")
    challenge_id = compose(page, pilot_id, NASTY)
    path = f"/challenges/{challenge_id}"
    expect(page.locator("#standing")).to_contain_text("Waiting for the operator")
    page.goto("/challenges")
    inspect_at_both_widths(page, "challenges-full")

    operator = tabs.signed_in(world.operator, f"{path}/review")
    expect(operator.locator("main img")).to_have_count(0)
    press_and_reload(operator, "Show the pages, and record that I looked")
    expect(operator.locator(".pair").first.locator("img")).to_have_count(2)
    inspect_at_both_widths(operator, "challenge-review")
    operator.get_by_label("Family of Change").fill("")
    press(operator, "Approve the challenge")
    expect(operator.locator("[data-error]:visible")).to_contain_text("left empty")
    for field in operator.get_by_label("Family of").all():
        field.fill("change")
    press(operator, "Approve the challenge")
    arrive(operator, "challenges", "ch")
    assert [each["family"] for each in world.operator.get(path)["questions"]] == ["change"] * 2
    operator.locator("[name=attention_checks]").fill("1")
    expect(operator.locator("#panel-estimate")).to_contain_text("15 from 5 people")
    inspect_at_both_widths(operator, "challenge-recruiting")
    recruit_panel(operator, challenge_id)
    assert make_link(operator, "respondent").startswith("http")
    inspect_at_both_widths(operator, "challenge-panel")
    world.answer(world.operator.get(path)["panel_id"])
    expect(operator.locator("#panel")).to_contain_text("10 of 10")

    world.claim(name=NASTY)
    world.subject(name="Has no claim")
    trial_id = ask_for_trial(page, challenge_id, NASTY)
    page.goto(path)
    expect(page.locator("[name=subject_ids]")).to_have_count(1)
    expect(page.locator(f"[href='/trials/{trial_id}']")).to_have_text(NASTY)
    expect(page.locator("#estimate")).to_contain_text("0 to 4")
    inspect_at_both_widths(page, "challenge-full")
    press_and_reload(page, "Disclose the challenge")
    assert len(world.lab.all("/questions")) == 2


def test_an_operator_on_a_phone_refuses_one_challenge_and_approves_another(world, tabs):
    questions = [world.upload()]
    world.pilot(questions)
    refused, approved = (world.compose(questions)["id"] for _ in range(2))
    page = tabs.signed_in(world.operator, f"/challenges/{refused}/review", "phone")
    inspect(page, "challenge-review-hidden")

    page.get_by_label("Reason").fill(NASTY)
    press(page, "Refuse the challenge")
    expect(page.locator("#standing")).to_contain_text(NASTY)
    inspect(page, "challenge-refused")
    approve(page, approved)
    page.locator("[name=attention_checks]").fill("2")
    page.locator("[name=min_median_seconds]").fill("1.5")
    press(page, "Recruit the panel")

    rules = "fails any attention check (of 2), or takes a median of under 1.5 seconds."
    expect(page.locator("#panel")).to_contain_text(rules)
    assert world.operator.get(f"/challenges/{approved}")["panel_id"]
    assert world.challenger.all(f"/questions/{questions[0]['id']}/exposures") == []


def test_a_question_already_in_a_challenge_is_offered_but_not_ticked(world):
    used, fresh = world.upload(), world.upload()
    world.pilot([used, fresh])
    world.compose([used])
    with Visitor(world, world.challenger) as owner:
        offered = owner.get("/challenges/new").text

    assert f'value="{used["id"]}">' in offered
    assert f'value="{fresh["id"]}" checked' in offered


def test_each_action_needs_its_role_and_its_owner(world):
    path = f"/challenges/{world.challenge(1, panel=None)['id']}"
    with Visitor(world, world.challenger) as owner:
        assert owner.get(f"{path}/review").status_code == 403
        for action in ("approval", "refusal", "viewing", "panel", "panel/estimate"):
            assert owner.submit(f"{path}/{action}").status_code == 403
        assert "0 to 16" in owner.submit(f"{path}/estimate", subjects="3").text
        assert owner.submit(f"{path}/estimate", hourly_rate="-1").status_code == 422
    with Visitor(world, world.account("challenger")) as rival:
        assert rival.get(path).status_code == 404
        for action in ("estimate", "disclosure", "trials"):
            assert rival.submit(f"{path}/{action}", subject_ids="sub_1").status_code == 404

"""What challengers and approvers do, on a page that is already signed in."""

import re

from playwright.sync_api import expect

from tests.support.browser import SCREENS, inspect


def inspect_at_both_widths(page, name):
    for screen in reversed(SCREENS.values()):
        page.set_viewport_size(screen["viewport"])
        inspect(page, name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def arrive(page, kind, prefix):
    """Wait for a resource's own page, and return its id."""
    page.wait_for_url(re.compile(rf"/{kind}/{prefix}_\w+$"))
    return page.url.rpartition("/")[2]


def press_and_reload(page, name):
    with page.expect_event("load"):
        press(page, name)


def fill_rubric(page, rubric):
    page.get_by_role("radio", name=rubric["kind"].capitalize(), exact=True).check()
    if rubric["kind"] == "number":
        page.get_by_label("Right number").fill(str(rubric["answer"]))
        page.get_by_label("Tolerance").fill(str(rubric.get("tolerance", 0)))
        page.locator("[name=unit]").fill(rubric.get("unit") or "")
    elif rubric["kind"] == "choice":
        _fill_rows(
            page, "Add an option", ("option_label", "option_text"), rubric["options"].items()
        )
        page.locator("[name=right]").nth(list(rubric["options"]).index(rubric["answer"])).check()
    elif rubric["kind"] == "text":
        rows = [(each["answer"], each.get("points", 100)) for each in rubric["accept"]]
        _fill_rows(page, "Add an accepted answer", ("accepted", "accepted_points"), rows)
        wrong = [(answer,) for answer in rubric.get("reject", [])]
        _fill_rows(page, "Add a wrong answer", ("rejected",), wrong)
    else:
        rows = [(each["description"], each["points"]) for each in rubric["criteria"]]
        _fill_rows(page, "Add a criterion", ("criterion", "criterion_points"), rows)


def _fill_rows(page, adding, names, rows):
    for number, row in enumerate(rows):
        if page.locator(f"[name={names[0]}]").count() <= number:
            press(page, adding)
        for name, value in zip(names, row, strict=True):
            page.locator(f"[name={name}]").nth(number).fill(str(value))


def upload(page, png, rubric, area, name=None, family=None):
    page.goto("/questions/new")
    image = {"name": "page.png", "mimeType": "image/png", "buffer": png}
    page.locator("[name=image]").set_input_files(image)
    expect(page.locator("#preview")).to_be_visible()
    page.locator("#question [name=area]").select_option(area)
    for field, value in {"name": name, "family": family}.items():
        if value:
            page.locator(f"#question [name={field}]").fill(value)
    fill_rubric(page, rubric)
    press(page, "Save the draft")
    return arrive(page, "questions", "q")


def start_pilot(page):
    """Of all the drafts that are undisclosed."""
    page.goto("/pilots/new")
    expect(page.locator("#estimate")).to_contain_text("Cost")
    press(page, "Start the pilot")
    return arrive(page, "pilots", "pilot")


def make_link(page, role, kind="open"):
    """Of several single-use links, the first."""
    card = page.locator(f"#{role}s")
    card.locator(f"[name=kind][value={kind}]").check()
    # A link made earlier would be mistaken for the new one.
    page.locator(f"#new-{role}-links").evaluate("place => place.replaceChildren()")
    press(card, f"Make a link for {role}s")
    return page.locator(f"#new-{role}-links textarea").input_value().splitlines()[0]


def compose(page, pilot_id, name):
    page.goto(f"/pilots/{pilot_id}")
    page.get_by_role("link", name="Compose a challenge").click()
    page.locator("[name=name]").fill(name)
    press(page, "Compose the challenge")
    return arrive(page, "challenges", "ch")


def approve(page, challenge_id):
    page.goto(f"/challenges/{challenge_id}/review")
    press(page, "Approve the challenge")
    arrive(page, "challenges", "ch")


def recruit_panel(page, challenge_id):
    page.goto(f"/challenges/{challenge_id}")
    press_and_reload(page, "Recruit the panel")
    expect(page.locator("#respondents")).to_be_visible()


def ask_for_trial(page, challenge_id, subject_name):
    page.goto(f"/challenges/{challenge_id}")
    page.get_by_role("checkbox", name=f"{subject_name} By ").check()
    press(page, "Ask for the trial")
    return arrive(page, "trials", "trial")

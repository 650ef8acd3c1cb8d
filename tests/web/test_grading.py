import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.people_in_browser import (
    code_on,
    give_grade,
    grade_in_browser,
    reach_grading,
    skip_to_work,
)
from tests.support.world import GRADED, RIGHT, fairly, grade_all, ids

pytestmark = pytest.mark.slow

GRADE = "**/tickets/*/grade"
KEYS = {
    "number": ({"kind": "number", "answer": 42, "tolerance": 0.5, "unit": "cm"}, "42 cm, give or"),
    "choice": ({"kind": "choice", "options": {"A": NASTY, "B": "Owl"}, "answer": "A"}, NASTY),
    "text": (
        {
            "kind": "text",
            "accept": [{"answer": "barn owl"}, {"answer": "owl", "points": 40}],
            "reject": [NASTY],
        },
        NASTY,
    ),
}


@pytest.fixture
def world(shared_world):
    shared_world.store.settings.place_minutes = 30
    return shared_world


def _pilot(world, *rubrics):
    uploads = [world.upload(rubric) for rubric in rubrics]
    pilot = world.challenger.post("/pilots", question_ids=ids(uploads))["id"]
    return pilot, world.challenger.post("/invitations", to=pilot, role="grader")


def _to_grade(world, *rubrics, say=lambda number, png: f"{RIGHT}, says number {number}"):
    pilot, invitation = _pilot(world, *rubrics or [GRADED])
    world.answer(pilot, say)
    world.challenger.wait_for(f"/pilots/{pilot}", "grading")
    return pilot, invitation


def _at_work(world, tabs, invitation, screen="desktop"):
    page = tabs.open(screen=screen)
    skip_to_work(page, world, invitation)
    page.locator("#marks:enabled").wait_for()
    return page


def _expect_answer(page, number, of=5):
    expect(page.locator("#tally")).to_have_text(f"Answer {number} of {of}")
    page.locator("#marks:enabled").wait_for()


def _grades(world, pilot):
    """Each answer's, once a second grader has given it 0."""
    world.grade(pilot, lambda grader, ticket: 0, graders=1)
    world.challenger.wait_for(f"/pilots/{pilot}", "decided")
    return {a["text"]: sum(a["grades"]) for a in world.challenger.all(f"/pilots/{pilot}/answers")}


def test_keys_give_points_and_undo_them(world, tabs):
    pilot, invitation = _to_grade(world)
    page, expected = _at_work(world, tabs, invitation), {}
    page.keyboard.type("11")
    _expect_answer(page, 2)
    page.keyboard.type("11")
    _expect_answer(page, 3)
    page.keyboard.type("1uu")
    _expect_answer(page, 2)
    page.keyboard.type("U")

    steps = [("12", 85), ("20", 35), ("e12.5\n1", 42.5), ("e71\n\b\b9\n0", 9), ("00", 0)]
    for number, (keys, score) in enumerate(steps, start=1):
        _expect_answer(page, number)
        expected[page.locator("#answer").text_content()] = score
        for key in keys:
            page.keyboard.press({"\n": "Enter", "\b": "Backspace"}.get(key, key))

    expect(page.get_by_text("no more answers")).to_be_visible()
    expect(page.locator("#marks")).to_be_hidden()
    inspect(page, "grading-over")
    page.get_by_role("link", name="Finish").click()
    assert code_on(page) == invitation["flow"]["completion_code"]
    assert _grades(world, pilot) == expected


@pytest.mark.parametrize("screen", SCREENS)
def test_a_sitting_loads_each_question_once_and_no_other_page(world, tabs, screen):
    _, invitation = _to_grade(world, GRADED, GRADED, say=lambda number, png: NASTY)
    page, loaded = _at_work(world, tabs, invitation, screen), []
    page.on("request", lambda request: loaded.append(request.resource_type))
    expect(page.locator("#answer")).to_have_text(NASTY)
    inspect(page, "grading-new")

    for number in range(1, 10):
        _expect_answer(page, number, of=10)
        assert page.locator("#fresh").is_visible() == (number in (1, 6))
        give_grade(page, is_right=True)

    _expect_answer(page, 10, of=10)
    assert [kind for kind in loaded if kind != "fetch"] == ["image"]
    page.get_by_role("button", name="Half").click()
    inspect(page, "grading")
    if screen == "desktop":
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize(
    ("kind", "screen"), [("number", "desktop"), ("choice", "phone"), ("text", "desktop")]
)
def test_a_key_is_shown_as_one_criterion(world, tabs, kind, screen):
    rubric, words = KEYS[kind]
    _, invitation = _to_grade(world, rubric, say=lambda number, png: "It is hard to say, 4 or 2")
    page = _at_work(world, tabs, invitation, screen)
    expect(page.locator("#rubric")).to_contain_text(words)
    inspect(page, f"grading-{kind}")

    page.get_by_role("button", name="Half").dblclick()

    expect(page.locator("#echo")).to_have_text("Saved: 50 of 100.")
    _expect_answer(page, 2)


def test_keys_do_nothing_unseen_held_or_while_saving(world, tabs):
    pilot, invitation = _to_grade(world)
    page, held = tabs.open(), []
    page.route("**/tickets/*/image", lambda route: route.abort(), times=1)
    skip_to_work(page, world, invitation)
    expect(page.get_by_text("did not load")).to_be_visible()
    page.keyboard.type("11")
    inspect(page, "grading-failed")
    page.get_by_role("button", name="Try again").click()
    _expect_answer(page, 1)
    for _ in range(3):
        page.keyboard.down("1")
    page.keyboard.up("1")
    expect(page.locator(".criteria b")).to_have_text(["70", "\N{EN DASH}"])

    page.route(GRADE, lambda route: (held.append(route.fetch()), route.abort()), times=1)
    page.keyboard.type("111u")

    _expect_answer(page, 2)
    expect(page.locator(".criteria b")).to_have_text(["\N{EN DASH}"] * 2)
    assert world.challenger.get(f"/pilots/{pilot}")["grades"]["done"] == 1
    assert set(held[0].json()["ticket"]) == {"id", "page_key", "image", "rubric", "field", "answer"}
    page.reload()
    _expect_answer(page, 2)


def test_two_graders_cannot_both_take_the_last_slot(world, tabs):
    pilot, invitation = _to_grade(world)
    invited = world.invite(pilot, "grader")
    grade_all(world.join(invited), 0, fairly)
    first, second = _at_work(world, tabs, invitation), _at_work(world, tabs, invitation, "phone")
    assert first.locator("#answer").text_content() != second.locator("#answer").text_content()

    for _ in range(4):
        give_grade(first, is_right=True)
    first.get_by_role("link", name="Finish").click()
    second.reload()

    expect(second.get_by_text("This is the last grade")).to_be_visible()
    inspect(second, "grading-last")
    give_grade(second, is_right=True)
    assert code_on(first) == code_on(second)
    world.challenger.wait_for(f"/pilots/{pilot}", "decided")
    assert [len(a["grades"]) for a in world.challenger.all(f"/pilots/{pilot}/answers")] == [2] * 5


def test_a_grader_who_comes_early_waits_for_the_answers(world, tabs):
    pilot, invitation = _pilot(world, GRADED)
    page = tabs.open(screen="phone")
    page.clock.install()
    reach_grading(page, invitation["link"])
    inspect(page, "grading-not-open")
    page.goto(invitation["link"])
    inspect(page, "guide")
    page.get_by_role("link", name="Start grading").click()
    expect(page.get_by_role("heading")).to_have_text("Grading has not opened yet")

    world.answer(pilot)
    world.challenger.wait_for(f"/pilots/{pilot}", "grading")
    page.clock.fast_forward(3000)

    _expect_answer(page, 1)


def test_graders_on_both_screens_decide_a_pilot(world, tabs):
    pilot, invitation = _to_grade(world, say=lambda number, png: RIGHT if number else "7")

    for screen in SCREENS:
        code = grade_in_browser(tabs.open(screen=screen), invitation["link"], RIGHT.__eq__)
        assert code == invitation["flow"]["completion_code"]

    [question] = world.challenger.wait_for(f"/pilots/{pilot}", "decided")["questions"]
    assert question["human_mean"] == 80

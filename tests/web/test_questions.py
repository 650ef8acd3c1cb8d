import base64
import html
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from humanpar.web.pages import question_images
from tests.support.browser import NASTY, inspect
from tests.support.challenger_in_browser import (
    arrive,
    fill_rubric,
    inspect_at_both_widths,
    press,
    press_and_reload,
    upload,
)
from tests.support.serving import nothing_stored
from tests.support.shared import ROOT
from tests.support.uploads import drawing, saved, zipped
from tests.support.visitor import Visitor
from tests.support.world import NUMBER
from tests.support.world import page as made_up_page

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples/questions"
RUBRICS = [
    {"kind": "number", "answer": -0.125, "tolerance": 1e-7, "unit": NASTY},
    {"kind": "choice", "options": {"A": "Red", "B": NASTY, "iii": "Two\nlines"}, "answer": "iii"},
    {
        "kind": "text",
        "accept": [{"answer": "Paris", "points": 100}, {"answer": NASTY, "points": 12.25}],
        "reject": ["Lyon"],
    },
    {
        "kind": "graded",
        "criteria": [
            {"description": NASTY, "points": 66.5},
            {"description": "Why", "points": 33.5},
        ],
    },
]


def drop(page, files):
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, content] of Object.entries(files)) {
                const bytes = Uint8Array.from(atob(content), (each) => each.charCodeAt(0));
                transfer.items.add(new File([bytes], name));
            }
            return transfer;
        }""",
        {name: base64.b64encode(content).decode() for name, content in files.items()},
    )
    page.locator(".drop").first.dispatch_event("drop", {"dataTransfer": transfer})


def image_address(visitor, question):
    found = re.search(
        r'class="sheet" src="([^"]+)"', visitor.get(f"/questions/{question['id']}").text
    )
    return found and html.unescape(found[1])


def test_dropped_files_are_previewed_exactly_before_anything_is_stored(world, tabs):
    page = tabs.signed_in(world.challenger, "/questions")
    inspect_at_both_widths(page, "questions-empty")
    page.goto("/questions/new")
    inspect_at_both_widths(page, "question-new-empty")
    # The page's own policy lets no script fetch a blob, so keep hold of it as it is made.
    page.evaluate(
        """() => { const make = URL.createObjectURL;
                   URL.createObjectURL = (blob) => make(window.previewed = blob); }"""
    )

    with nothing_stored(world):
        drop(page, {"tiny.jpg": saved(drawing(size=(60, 40)), "JPEG")})
        expect(page.locator("#preview-notes")).to_contain_text("only 60 x 40 pixels")
        drop(page, {f.name: f.read_bytes() for f in EXAMPLES.glob("explain.*")})
        expect(page.locator("[data-total]")).to_have_text("100 of 100 points")
        expect(page.locator("[name=name]")).to_have_attribute("placeholder", "explain")
        page.get_by_label("Try an answer").fill("Hmm. ANSWER: the **five**")
        expect(page.locator("#tried")).to_contain_text("Goes to graders. Read as: the five")
    previewed = page.evaluate("async () => [...new Uint8Array(await previewed.arrayBuffer())]")
    inspect_at_both_widths(page, "question-new-full")
    press(page, "Save the draft")

    question = world.challenger.get(f"/questions/{arrive(page, 'questions', 'q')}")
    assert world.image(question) == bytes(previewed)
    assert (question["name"], question["family"]) == ("explain", "better-buy")
    inspect_at_both_widths(page, "question-draft")


def test_each_kind_of_rubric_survives_the_editor_twice(world, tabs):
    page = tabs.signed_in(world.challenger, screen="phone")
    for seed, rubric in enumerate(RUBRICS):
        path = f"/questions/{upload(page, made_up_page(seed), rubric, 'language', NASTY, NASTY)}"
        assert world.challenger.get(path)["rubric"] == rubric
        expect(page.get_by_role("heading", level=1)).to_have_text(NASTY)
        expect(page.locator(".halves").first).to_contain_text(NASTY)

        page.goto(f"{path}/edit")
        page.locator("[name=family]").fill("")
        if rubric["kind"] in ("choice", "text"):
            inspect(page, f"question-edit-{rubric['kind']}")
        press(page, "Save the changes")
        arrive(page, "questions", "q")

        edited = world.challenger.get(path)
        assert (edited["rubric"], edited["name"], edited["family"]) == (rubric, NASTY, None)


def test_an_error_loses_nothing_and_rows_can_be_removed(world, tabs):
    page = tabs.signed_in(world.challenger, "/questions/new")
    error = page.locator("#question [data-error]")
    drop(page, {"broken.png": b"not an image", "bad.yaml": b"answer: 3"})
    expect(page.locator("#preview-notes")).to_contain_text("broken.png:")
    expect(page.locator("#rubric-notes")).to_contain_text("no 'kind'")
    drop(page, {"page.png": made_up_page(1)})
    fill_rubric(page, {"kind": "graded", "criteria": [{"description": "All", "points": 90}]})
    expect(page.locator("[data-total]")).to_have_text("90 of 100 points")
    press(page, "Save the draft")
    expect(error).to_contain_text("add up to 90")

    fill_rubric(page, {"kind": "choice", "options": {"A": "x", "B": "y", "C": "z"}, "answer": "C"})
    page.get_by_role("button", name="Remove this row").first.click()
    page.get_by_label("Try an answer").fill("c")
    expect(page.locator("#tried")).to_contain_text("Scores 100")
    press(page, "Save the draft")
    expect(error).to_contain_text("no area")
    page.locator("#question [name=area]").select_option("language")
    press(page, "Save the draft")

    first = arrive(page, "questions", "q")
    rubric = {"kind": "choice", "options": {"B": "y", "C": "z"}, "answer": "C"}
    assert world.challenger.get(f"/questions/{first}")["rubric"] == rubric

    page.get_by_role("link", name="New version").click()
    page.wait_for_url("**/version")
    fill_rubric(page, NUMBER)
    press(page, "Save the new version")
    second = world.challenger.get(f"/questions/{arrive(page, 'questions', 'q')}")
    assert (second["origin_id"], second["version"], second["rubric"]["answer"]) == (first, 2, 42)
    press_and_reload(page, "Disclose this question")
    expect(page.locator(".badges")).to_have_text(re.compile(r"draft\s*disclosed"))


def test_a_zip_is_listed_filtered_paged_and_chosen_from(world, tabs):
    files = {f.name: f.read_bytes() for f in sorted(EXAMPLES.iterdir())}
    for seed in range(50):
        files[f"language/w{seed}.png"] = made_up_page(seed)
        files[f"language/w{seed}.yaml"] = b"kind: number\nanswer: 1"
    page = tabs.signed_in(world.challenger, "/questions/new")
    drop(page, {"many.zip": zipped(files)})
    press(page, "Upload them all")
    page.get_by_role("link", name="See your drafts").click()
    expect(page.get_by_role("heading", name="53 questions")).to_be_visible()
    page.get_by_role("link", name="Next page").click()
    expect(page.locator(".question-list li")).to_have_count(3)
    page.wait_for_load_state()
    page.get_by_label("on every page").check()
    press(page, "Compose a challenge")
    expect(page.get_by_role("alert")).to_contain_text("None of those is viable")
    press(page, "Pilot")
    page.wait_for_url("**/pilots/new*")
    expect(page.locator("[data-count]")).to_have_text("53 chosen")

    page.goto("/questions")
    page.get_by_label("Area").select_option("arithmetic")
    press_and_reload(page, "Filter")
    page.get_by_label("Choose sum").check()
    inspect_at_both_widths(page, "questions-full")
    press_and_reload(page, "Disclose")

    assert [question["name"] for question in world.lab.all("/questions")] == ["sum"]


def test_an_operator_sees_nothing_until_a_look_is_recorded(world, tabs):
    question = world.upload({"kind": "number", "answer": 987654321})
    path = f"/questions/{question['id']}"
    with Visitor(world, world.operator) as operator, nothing_stored(world):
        assert "987654321" not in operator.get(path).text
        assert "signature" not in operator.get(path).text + operator.get("/questions").text
        assert operator.submit(f"{path}/try", tried="987654321").status_code == 403
    page = tabs.signed_in(world.operator, path)
    inspect_at_both_widths(page, "question-hidden")

    press_and_reload(page, "Show the page and rubric, and record that I looked")

    expect(page.locator("main")).to_contain_text("987654321")
    expect(page.locator("main")).to_contain_text("Viewed by")
    assert page.locator(".sheet").evaluate("image => image.naturalWidth") == 320
    assert [each["kind"] for each in world.challenger.all(f"{path}/exposures")] == ["viewed"]


def test_an_images_address_serves_one_sign_in_for_a_short_time(world, monkeypatch):
    question, other = world.upload(), world.upload()
    with Visitor(world, world.challenger) as one, Visitor(world, world.challenger) as another:
        address = image_address(one, question)
        image = one.get(address)
        assert (image.content, image.headers["cache-control"]) == (
            world.image(question),
            "no-store",
        )
        assert another.get(address).status_code == 403
        assert one.get(address.replace(question["id"], other["id"])).status_code == 403
        assert one.get(address.replace("until=", "until=1")).status_code == 403
        assert one.get(address.partition("?")[0]).status_code == 403

        later = question_images.now() + question_images.LASTS + timedelta(seconds=1)
        monkeypatch.setattr(question_images, "now", lambda: later)
        assert one.get(address).status_code == 403
    with Visitor(world) as stranger:
        assert stranger.get(address).status_code == 303


@pytest.mark.parametrize("role", ["challenger", "lab"])
def test_others_see_a_question_only_once_it_is_disclosed(world, role):
    question = world.upload()
    path = f"/questions/{question['id']}"
    with Visitor(world, world.account(role)) as other:
        assert other.get(path).status_code == 404
        assert other.submit(f"{path}/try", tried="42").status_code == 404
        assert other.submit("/questions/disclosure", question_ids=question["id"]).is_client_error
        world.challenger.post(f"{path}/disclosure")

        assert other.get(image_address(other, question)).content == world.image(question)
        assert "Exposures" not in other.get(path).text
        assert other.get(f"{path}/version").is_client_error

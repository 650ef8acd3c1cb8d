import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.world import RIGHT

pytestmark = pytest.mark.slow


def _press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def _save(page, name, /, **typed):
    form = page.locator("form", has=page.get_by_role("button", name=name, exact=True))
    for field, text in typed.items():
        form.locator(f"[name={field}]").fill(text)
    with page.expect_navigation():
        _press(page, name)


@pytest.mark.parametrize("screen", SCREENS)
def test_a_lab_chooses_a_protocol_and_limits_and_is_warned_before_sealing(world, tabs, screen):
    tabs.screen, endpoint = screen, world.endpoint()
    endpoint.model = NASTY
    lab = tabs.signed_in(world.lab, "/subjects/new")
    lab.locator("[name=protocol]").select_option("anthropic")
    lab.get_by_label("It cannot search").check()
    lab.get_by_text("System prompt and settings").click()
    inspect(lab, "subject-new-in-full")
    declared = {"name": "A model", "model": "m-1", "weights": "v1", "training": "Unknown."}
    secret = {"credential": "sk-secret", "requests_per_minute": "600"}
    _save(lab, "Register", url=endpoint.url, **declared, **secret)
    expect(lab.get_by_text("4 at once, and 600 a minute")).to_be_visible()
    _press(lab, "Test the endpoint")
    expect(lab.get_by_text(f"It reports the model name {NASTY}")).to_be_visible()
    assert endpoint.received[0].headers["x-api-key"] == "sk-secret"

    lab.get_by_text("The manifest", exact=True).click()
    lab.locator("[name=protocol]").select_option("openai")
    lab.get_by_text("System prompt and settings").click()
    lab.locator("[name=image_detail]").select_option("low")
    _save(lab, "Save the manifest", url=f"{endpoint.url}/other", credential="sk-other")
    expect(lab.get_by_text("shrinks a page to 512 pixels")).to_be_visible()
    _press(lab, "Test the endpoint")
    expect(lab.get_by_text("not to store")).to_be_visible()
    assert endpoint.received[1].headers["Authorization"] == "Bearer sk-other"
    lab.get_by_text("The API key and limits").click()
    inspect(lab, "subject-warned")

    lab.get_by_label("Remove the key").check()
    _save(lab, "Save", requests_per_minute="", concurrency="2")
    left = {"has_credential": False, "concurrency": 2, "requests_per_minute": None}
    assert world.lab.all("/subjects")[0].items() >= left.items()


@pytest.mark.parametrize("screen", SCREENS)
def test_the_pages_say_that_a_seal_is_broken(world, tabs, screen):
    swap = {"model": "m-2", "test_reply": "Five"}
    endpoint = world.endpoint(lambda png: vars(endpoint).update(swap) or RIGHT)
    claim = world.claim(endpoint)
    trial = world.trial(world.challenge(1), claim)

    lab = tabs.signed_in(world.lab, f"/trials/{trial['id']}", screen)
    expect(lab.get_by_text("after: changed")).to_be_visible()
    inspect(lab, "trial-seal-warning")
    for name, path in [
        ("subjects", "/subjects"),
        ("subject", f"/subjects/{claim['subject_id']}"),
        ("claim", f"/claims/{claim['id']}"),
    ]:
        lab.goto(path)
        expect(lab.get_by_text("Its seal is broken")).to_be_visible()
        inspect(lab, f"{name}-seal-broken")

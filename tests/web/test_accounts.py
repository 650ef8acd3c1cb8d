import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY, SCREENS, inspect

pytestmark = pytest.mark.slow


@pytest.fixture
def world(shared_world):
    return shared_world


@pytest.mark.parametrize("screen", SCREENS)
def test_the_operator_issues_an_account_whose_holder_signs_in_and_out(world, tabs, screen):
    page = tabs.signed_in(world.operator, "/organisations", screen)
    inspect(page, "organisations")
    page.get_by_label("Name", exact=True).fill(f"{screen} {NASTY}")
    page.get_by_label("Affiliations").fill("A fund, A partner")
    page.get_by_role("button", name="Register").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(NASTY)
    page.get_by_label("Name", exact=True).fill(NASTY)
    page.get_by_label("lab", exact=True).check()
    page.get_by_role("button", name="Issue the account").click()
    token = page.locator("#new-account textarea").input_value()
    page.reload()
    inspect(page, "organisation")
    assert token not in page.content()

    holder = tabs.open(f"/sign-in?next=/me#{token}", screen)
    holder.get_by_role("button", name="Sign in").click()
    expect(holder.get_by_role("heading", level=1)).to_have_text(NASTY)
    inspect(holder, "me")
    holder.goto("/policy")
    expect(holder.get_by_text("needs the role operator")).to_be_visible()
    inspect(holder, "failure")
    holder.goto("/me")
    holder.get_by_role("button", name="Sign out").click()
    expect(holder.get_by_label("Your token")).to_be_visible()


@pytest.mark.parametrize("screen", SCREENS)
def test_a_policy_is_corrected_in_place_and_shows_in_the_ledger(world, tabs, screen):
    before = world.set_policy()
    page = tabs.signed_in(world.operator, "/policy", screen)
    page.get_by_label("Lowest mean").fill("40")
    page.get_by_label("A trial needs a panel").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("\u201cLowest mean\u201d must be at least 50")
    inspect(page, "policy")

    page.get_by_label("Lowest mean").fill("70")
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Saved.")).to_be_visible()
    assert world.operator.get("/policy") == before | {"min_human_mean": 70, "require_panel": False}
    page.goto("/ledger?event=policy.set")
    page.locator("summary").last.click()
    expect(page.locator("pre").last).to_contain_text('"min_human_mean": 70')
    inspect(page, "ledger")

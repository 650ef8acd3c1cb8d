import pytest
from playwright.sync_api import expect

from tests.support.browser import inspect
from tests.support.visitor import Visitor


@pytest.fixture
def world(shared_world):
    return shared_world


def test_signing_in_leads_back_to_the_page_that_was_wanted(world, tabs):
    page = tabs.open("/?from=here")
    inspect(page, "sign-in")
    page.get_by_label("Your token").fill("hp_wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("revoked")

    page.get_by_label("Your token").fill(f" {world.lab.token} ")
    page.keyboard.press("Enter")

    expect(page.get_by_role("heading", name="Nothing is waiting")).to_be_visible()
    assert page.url.endswith("/?from=here")
    assert page.evaluate("document.cookie") == ""
    inspect(page, "waiting-empty")


@pytest.mark.parametrize("elsewhere", ["//example.org", "/\\example.org", "https://example.org"])
def test_signing_in_never_leads_to_another_site(world, elsewhere):
    with Visitor(world) as visitor:
        reply = visitor.submit("/sign-in", token=world.lab.token, next=elsewhere)
    assert reply.headers["location"] == "/"


def test_cookies_are_secure_anywhere_but_on_plain_loopback(world, monkeypatch):
    with Visitor(world) as visitor:
        form = {"csrf": visitor.csrf(), "token": world.lab.token}
        monkeypatch.setattr(world.store.settings, "public_url", "https://humanpar.example")
        cookie = visitor.http.post("/sign-in", data=form).headers["set-cookie"]
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))
    assert world.lab.token not in cookie


def test_a_session_ends_on_signing_out_and_with_its_token(world):
    user = world.account("lab")
    with Visitor(world, user) as leaver, Visitor(world, user) as stayer:
        cookies = dict(leaver.http.cookies)
        leaver.submit("/sign-out")
        leaver.http.cookies.update(cookies)
        assert (leaver.get("/").status_code, stayer.get("/").status_code) == (303, 200)

        user.ok("DELETE", f"/tokens/{user.all('/tokens')[0]['id']}")

        assert stayer.get("/").status_code == 303


def test_a_form_from_anywhere_else_is_refused(world):
    with Visitor(world, world.lab) as victim, Visitor(world, world.auditor) as other:
        attempts = [
            {"data": {}},
            {"data": {"csrf": other.csrf()}},
            {"data": {"csrf": victim.csrf()}, "headers": {"Sec-Fetch-Site": "cross-site"}},
        ]
        for attempt in attempts:
            assert victim.http.post("/sign-out", **attempt).status_code == 403
        assert victim.get("/").status_code == 200
        assert victim.get("/v1/me").status_code == 401


@pytest.mark.parametrize("path", ["/sign-in", "/", "/nothing"])
def test_every_reply_is_uncached_and_under_a_strict_policy(world, path):
    with Visitor(world, world.lab) as visitor:
        headers = visitor.get(path).headers
    assert headers["cache-control"] == "no-store"
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]

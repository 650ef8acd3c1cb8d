"""Players of imitation games, in a real browser."""

from playwright.sync_api import expect

from tests.support.people_in_browser import fill_in_screening


def sit_down(page, link, gender=None):
    page.goto(link)
    page.get_by_role("button", name="I agree").click()
    page.wait_for_url("**/screening?*")
    fill_in_screening(page)
    for no in page.locator("[name=expert][value=false]").all():
        no.check()
    if gender:
        page.get_by_label("woman or a man").select_option(gender)
    page.get_by_role("button", name="Continue").click()
    page.wait_for_url("**/game")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def say(page, text, button="Send"):
    """In the first conversation, once it is their turn."""
    expect(page.get_by_role("button", name=button, exact=True).first).to_be_enabled()
    page.locator(".chat input").first.fill(text)
    press(page, button)


def side_that_said(page, text):
    chat = page.locator(".chat", has_text=text)
    expect(chat).to_have_count(1)
    return chat.get_attribute("data-side").upper()


def give_verdict(page, label, reasons="It sounded right."):
    press(page, "Stop and decide")
    page.get_by_label(label, exact=True).check()
    page.get_by_label("Why do you think so?").fill(reasons)
    press(page, "Give my verdict")

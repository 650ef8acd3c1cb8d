"""Respondents and graders who come by a link, in a real browser of either size."""

from base64 import b64decode

_READY = "#reply fieldset:enabled, #marks:enabled, #over:visible, .code textarea"
_FETCH_IMAGE = """async (image) => {
    const bytes = new Uint8Array(await (await fetch(image.src)).arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""


def answer_in_browser(page, link, say, identity=None):
    """`say` turns a page's PNG into an answer. Returns the completion code."""
    reach_questions(page, link, identity)
    while not _is_over(page):
        send_answer(page, say(shown_image(page)))
    return code_on(page)


def grade_in_browser(page, link, is_right):
    """`is_right` judges an answer's text. Returns the completion code."""
    reach_grading(page, link)
    while not _is_over(page):
        give_grade(page, is_right(page.locator("#answer").text_content()))
    return code_on(page)


def fill_in_screening(page, identity=None, language="English"):
    page.get_by_label("first language").select_option(label=language)
    page.get_by_label("Which country").select_option(label="United Kingdom")
    for yes in page.get_by_label("Yes", exact=True).all():
        yes.check()
    if identity:
        page.get_by_label("Email address or ID").fill(identity)


def join(page, link, identity=None, language="English"):
    page.goto(link)
    page.get_by_role("button", name="I agree").click()
    page.wait_for_url("**/screening?*")
    fill_in_screening(page, identity, language)
    page.get_by_role("button", name="Continue").click()


def reach_questions(page, link, identity=None):
    join(page, link, identity)
    page.get_by_label("Your answer").fill("7")
    page.get_by_role("button", name="Send answer").click()
    page.get_by_role("link", name="Start the questions").click()
    page.wait_for_url("**/questions")


def reach_grading(page, link):
    join(page, link)
    page.get_by_role("link", name="Start grading").click()
    page.wait_for_url("**/grading")


def skip_to_work(page, world, invitation):
    """Join through the API, for tests that are not about joining."""
    token = world.join(world.operator.holding(invitation["token"])).token
    home = f"/study/{invitation['id']}"
    cookie = {"name": "humanpar_participant", "value": token, "path": home}
    page.context.add_cookies([cookie | {"domain": world.operator.http.base_url.host}])
    page.goto(f"{home}/{'grading' if invitation['role'] == 'grader' else 'questions'}")


def shown_image(page):
    return b64decode(page.locator(".pane img").evaluate(_FETCH_IMAGE))


def send_answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.get_by_role("button", name="Send answer").click()
    if not text.strip():
        page.get_by_role("button", name="Send it empty").click()


def give_grade(page, is_right):
    """By key on a desktop, and by button on a phone."""
    page.locator("#marks:enabled").wait_for()
    has_touch = page.evaluate("navigator.maxTouchPoints > 0")
    for _ in range(page.locator(".criteria li").count()):
        if has_touch:
            page.get_by_role("button", name="Full" if is_right else "None", exact=True).click()
        else:
            page.keyboard.press("1" if is_right else "0")


def code_on(page):
    return page.locator(".code textarea").input_value()


def _is_over(page):
    page.locator(_READY).first.wait_for()
    if page.locator("#over").is_visible():
        page.locator("#over a").click()
        page.locator(".code textarea").wait_for()
    return page.locator(".code textarea").is_visible()

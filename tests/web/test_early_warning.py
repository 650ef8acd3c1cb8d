import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY, SCREENS, inspect
from tests.support.command import humanpar_json
from tests.support.receiver import Receiver
from tests.support.serving import environment_of, nothing_stored
from tests.support.shared import ROOT
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def world(shared_world):
    study = ROOT / "examples/successive-subjects"
    humanpar_json("import", study, **environment_of(shared_world.store.settings))
    shared_world.claim(name=NASTY)
    shared_world.short = shared_world.challenge()
    return shared_world


@pytest.mark.parametrize("screen", SCREENS)
def test_an_auditor_follows_the_trend(world, tabs, screen):
    trend = world.auditor.get("/insight/trends")
    page = tabs.signed_in(world.auditor, "/insight/trends", screen)
    expect(page.get_by_text(trend["summary"][0])).to_be_visible()
    expect(page.get_by_role("row").filter(has_text=NASTY).first).to_contain_text("Too few")
    expect(page.locator(".trend-chart .mark")).to_have_count(10)
    expect(page.locator(".trend-chart .jump title")).to_contain_text("model-5")
    inspect(page, "trends")

    page.get_by_label("Developer").select_option(label=trend["subjects"][0]["developer"])
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_text("each subject in turn.")).to_be_visible()
    inspect(page, "trends-developer")
    page.get_by_label("simulated", exact=True).check()
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_text("A trend needs two subjects")).to_be_visible()
    expect(page.locator(".trend-chart")).to_have_count(0)


@pytest.mark.parametrize("screen", SCREENS)
def test_a_lab_adds_tests_mends_and_deletes_a_webhook(world, tabs, screen):
    lab = world.account("lab")
    page = tabs.signed_in(lab, "/insight/trends", screen)
    expect(page.get_by_text("No subjects yet")).to_be_visible()
    page.get_by_role("link", name="Be told of a jump").click()
    with Receiver(lambda count: 500 if count == 1 else 204) as receiver:
        page.get_by_label("Name").fill(NASTY)
        page.get_by_role("textbox", name="URL").fill(f"{receiver.url}/hidden-part")
        page.get_by_label("Levels").fill("15.1%, high")
        page.get_by_role("button", name="Add it").click()
        expect(page.get_by_role("alert")).to_contain_text("between 0 and 100")
        page.get_by_label("Levels").fill("15.1%, 90")
        page.get_by_role("button", name="Add it").click()
        secret = page.get_by_label("Signing secret").input_value()
        inspect(page, "webhook-issued")

        page.get_by_role("link", name="Go on to test it").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_text("A test is tried only once")).to_be_visible()
        world.trial(world.short, world.claim(by=lab, name=NASTY))
        page.get_by_role("button", name="Send again").click()
        expect(page.get_by_text("delivered", exact=True)).to_have_count(2)
        assert len(receiver.events({"secret": secret})) == 3
    expect(page.get_by_text("rose past 15.1%")).to_be_visible()
    page.get_by_text("1 attempt", exact=True).click()
    inspect(page, "webhook")
    assert not any(part in page.content() for part in ("hidden-part", secret))

    page.get_by_label("Enabled").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("sent nothing until")).to_be_visible()
    [webhook] = lab.all("/webhooks")
    assert (webhook["levels"], webhook["jumps"], webhook["enabled"]) == ([0.151, 0.9], True, False)
    page.goto("/insight/webhooks")
    inspect(page, "webhooks")
    page.get_by_role("link", name=NASTY).click()
    page.get_by_role("button", name="Delete this webhook").click()
    page.wait_for_url("**/insight/webhooks")
    assert lab.all("/webhooks") == []


def test_the_pages_keep_to_roles_and_owners(world):
    with Receiver() as receiver:
        owner = world.account("lab")
        webhook = owner.post("/webhooks", name="Ours", url=receiver.url)
        path = f"/insight/webhooks/{webhook['id']}"
        for user, status in ((world.operator, 404), (world.challenger, 403)):
            with Visitor(world, user) as visitor, nothing_stored(world):
                replies = [visitor.get(path)]
                for rest in ("", "/test", "/deletion", "/deliveries/msg_0/redelivery"):
                    replies.append(visitor.submit(path + rest, percents="50"))
                if status == 403:
                    replies += map(visitor.get, ("/insight/trends", "/insight/webhooks"))
                assert {reply.status_code for reply in replies} == {status}
        owner.ok("DELETE", f"/webhooks/{webhook['id']}")

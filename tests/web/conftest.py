import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import CHROMIUM, FLAGS, Tabs

expect.set_options(timeout=45_000)


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright's event loop would stop others' `asyncio.run`."""
    if CHROMIUM is None:
        pytest.skip("it needs Chromium on PATH, or its path in HUMANPAR_TEST_BROWSER")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def tabs(browser, world):
    opened = Tabs(browser, world)
    yield opened
    opened.close()
    assert opened.complaints == []

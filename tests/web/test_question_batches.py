import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import NASTY
from tests.support.challenger_in_browser import inspect_at_both_widths, press
from tests.support.heic import heic
from tests.support.serving import nothing_stored
from tests.support.shared import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/sheet-of-keys"


@pytest.fixture(autouse=True)
def _with_the_examples_areas(world):
    world.set_policy(areas=["arithmetic", "language", "invention"])


def test_a_folder_is_refused_corrected_and_taken(world, tabs, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "spring")
    (folder / "IMG_7.HEIC").write_bytes(heic("orange"))
    (folder / "Thumbs.db").write_bytes(b"")
    page = tabs.signed_in(world.challenger, "/questions/new")
    page.get_by_text("What a sheet of keys looks like").click()
    page.get_by_label("Or a folder").set_input_files(folder)
    with nothing_stored(world):
        press(page, "Upload them all")
        expect(page.get_by_role("alert")).to_contain_text("Nothing was stored")
    expect(page.locator("#batch-report tbody tr").first).to_contain_text("spring/IMG_7.HEIC")
    inspect_at_both_widths(page, "batch-refused")

    (folder / "more.tsv").write_text(f"image\tkey\tarea\nIMG_7\t{NASTY}\tlanguage")
    page.get_by_label("Or a folder").set_input_files(folder)
    press(page, "Upload them all")
    expect(page.get_by_role("status")).to_contain_text("Stored 5 drafts")
    expect(page.locator("#batch-report")).to_contain_text(NASTY)
    inspect_at_both_widths(page, "batch-taken")
    page.get_by_role("link", name="seat").click()
    expect(page.get_by_role("heading", name="seat", exact=True)).to_be_visible()


def test_a_dropped_folder_keeps_its_paths(world, tabs, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "spring")
    page = tabs.signed_in(world.challenger, "/questions/new")
    page.wait_for_load_state()
    mouse = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 100, "data": data})
    expect(page.get_by_label("A ZIP, or several files")).to_be_focused()
    press(page, "Upload them all")
    expect(page.locator("#batch-report")).to_contain_text("spring/quiz.pdf")


def test_a_pdf_of_many_pages_is_sent_to_upload_many(world, tabs):
    page = tabs.signed_in(world.challenger, "/questions/new")
    page.get_by_label("Image", exact=True).set_input_files(EXAMPLE / "quiz.pdf")
    expect(page.locator("#preview-notes")).to_contain_text("The PDF has 3 pages")
    page.get_by_label("A ZIP, or several files").set_input_files(list(EXAMPLE.iterdir()))
    press(page, "Upload them all")
    expect(page.get_by_role("status")).to_contain_text("Stored 4 drafts")

import numpy as np
import pytest
from PIL import Image, ImageChops

from humanpar.errors import Invalid
from humanpar.generators.drawing.faces import HAND
from humanpar.generators.typesetting import typeset

RED = Image.new("RGB", (300, 200), (255, 0, 0))


def _margin(page):
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    return min(left, top, page.width - right, page.height - bottom)


@pytest.mark.parametrize(
    "text",
    [
        "many words " * 75,
        "W" * 300,
        "Πώς λέγεται; Который час? Mấy giờ?",
        "√16 ≤ x → ?",
        "a\n\n\tb",
    ],
)
def test_any_text_that_fits_is_set_clear_of_the_edges(text):
    assert _margin(typeset(text)) >= 30


def test_the_way_that_text_was_saved_makes_no_difference():
    saved = "\ufeffCafe\u0301 or\u200b tea?  \r\nSay why.\r\n\r\n"
    assert typeset(saved) == typeset("Café or tea?\nSay why.")


@pytest.mark.parametrize(("text", "is_first"), [("[drawing]\nWhat is it?", True), ("What?", False)])
def test_a_drawing_keeps_its_colour_and_shape_and_goes_where_it_is_marked(text, is_first):
    pixels = np.asarray(typeset(text, drawing=RED))
    rows, columns = np.nonzero((pixels == (255, 0, 0)).all(axis=2))
    words, _ = np.nonzero((pixels == 0).all(axis=2))
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(1.5, abs=0.01)
    assert rows.max() < words.min() if is_first else rows.min() > words.max()


def test_a_tall_drawing_shrinks_to_leave_room_for_long_text():
    page = typeset("many words " * 40, ["One", "Two"], RED.resize((200, 900)))
    assert (page.height <= 1316, _margin(page) >= 30) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((" \n",), "no text"),
        (("many words " * 200,), "Shorten"),
        (("See [drawing]",), "no drawing"),
        (("Which?", ["Only this"]), "from 2 to 6"),
        (("几点了",), "U\\+51E0.*--font"),
        (("מה השעה",), "word processor"),
        (("Который час?", (), None, HAND.path), "CYRILLIC"),
        (("Why?", (), None, HAND.path.with_name("OFL.txt")), "as a font"),
    ],
)
def test_what_cannot_be_set_faithfully_is_refused(arguments, words):
    with pytest.raises(Invalid, match=words):
        typeset(*arguments)

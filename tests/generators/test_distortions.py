import numpy as np
import pytest
from PIL import Image

from humanpar.errors import Invalid
from humanpar.generators.distortions import Distortions
from humanpar.generators.drawing.blocks import Text
from humanpar.generators.drawing.pages import draw

NAMES = list(vars(Distortions()))
PAGE = draw([Text("How many corners does a square have? " * 3)])


def _pixels(image):
    return np.asarray(image, dtype=float)


def _distorted(page=PAGE, seed=1, **strengths):
    return _pixels(Distortions(**strengths).apply(page, seed))


def test_no_strength_changes_no_pixel():
    assert (_distorted() == _pixels(PAGE)).all()


@pytest.mark.parametrize("name", [name for name in NAMES if name != "rotation"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_more_strength_takes_any_page_further_from_what_it_was(name, mode):
    page = PAGE.convert(mode)
    moved = [np.abs(_distorted(page, **{name: s}) - _pixels(page)).mean() for s in (0.2, 0.6, 1)]
    assert 0 < moved[0] < moved[1] < moved[2]


@pytest.mark.parametrize("name", ["noise", "handwriting"])
def test_the_seed_decides_what_is_left_to_chance(name):
    assert (_distorted(**{name: 1}) == _distorted(**{name: 1})).all()
    assert (_distorted(**{name: 1}) != _distorted(seed=2, **{name: 1})).any()


def test_a_tilt_is_by_its_stated_angle_and_cuts_no_corner_off():
    bar = Image.new("L", (400, 10), 0)
    ink = 1 - _distorted(bar, rotation=0.8) / 255
    rows, columns = np.nonzero(ink > 0.5)
    assert abs(np.degrees(np.arctan(np.polyfit(columns, rows, 1)[0]))) == pytest.approx(20, abs=0.2)
    assert ink.sum() == pytest.approx(4000, rel=0.02)


def test_full_fading_leaves_a_fifth_of_the_contrast():
    assert np.ptp(_distorted(contrast=1)) == 51


@pytest.mark.parametrize("strength", [-0.1, 1.1, float("nan")])
def test_a_strength_must_be_from_0_to_1(strength):
    with pytest.raises(Invalid, match="noise"):
        Distortions(noise=strength)

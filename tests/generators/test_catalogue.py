import io
from collections import Counter

import pytest
from PIL import Image, ImageChops

from humanpar.generators.catalogue import GENERATORS
from humanpar.generators.drawing import Display, Options, Text, render
from humanpar.protocol.rubrics import ChoiceRubric, GradedRubric


def families(kind):
    return [name for name, g in GENERATORS.items() if isinstance(g.draft(0).rubric, kind)]


def has_clear_edges(png):
    page = Image.open(io.BytesIO(png))
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    return min(left, top, page.width - right, page.height - bottom) >= 20


@pytest.mark.parametrize("family", GENERATORS)
def test_a_page_is_small_and_unclipped(family):
    question = GENERATORS[family].generate(3)
    assert len(question.png) < 30_000
    assert has_clear_edges(question.png)


@pytest.mark.parametrize("family", GENERATORS)
def test_the_same_seed_gives_the_same_question(family):
    assert GENERATORS[family].draft(3) == GENERATORS[family].draft(3)


@pytest.mark.parametrize("family", GENERATORS)
def test_seeds_vary_the_page_and_keep_to_the_characters_that_the_font_has(family):
    pages = {GENERATORS[family].draft(seed).blocks for seed in range(30)}
    assert len(pages) > 1
    for block in (block for page in pages for block in page):
        assert not isinstance(block, Text) or block.text.isascii()
        assert not isinstance(block, Options) or "".join(block.options).isascii()


@pytest.mark.parametrize("family", families(ChoiceRubric))
def test_the_right_option_is_as_often_in_one_place_as_another(family):
    drafts = [GENERATORS[family].draft(seed) for seed in range(120)]
    places = Counter(draft.rubric.answer for draft in drafts)
    assert all(14 <= places[label] <= 46 for label in "ABCD")
    assert all(len(set(draft.blocks[-1].options)) == 4 for draft in drafts)


@pytest.mark.parametrize("family", families(GradedRubric))
def test_a_sample_earns_all_or_none_of_each_criterion(family):
    draft = GENERATORS[family].draft(0)
    for sample in draft.samples:
        for points, criterion in zip(sample.points, draft.rubric.criteria, strict=True):
            assert points in (0, criterion.points)
    assert {0, 100} < {sum(sample.points) for sample in draft.samples}


def test_long_content_is_never_clipped():
    assert has_clear_edges(render([Text("many words " * 80), Display("123456 + " * 8 + "1")]))

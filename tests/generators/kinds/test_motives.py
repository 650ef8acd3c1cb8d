from random import Random

import pytest

from humanpar.generators.drawing.faces import HAND, PRINT
from humanpar.generators.drawing.pages import MAX_HEIGHT, lay_out
from humanpar.generators.scripts import ClosedScript
from tests.support.drafts import templates_of
from tests.support.wording import echoes

SCRIPTS = {family: template.rule for family, template in templates_of("motives").items()}
CLOSED = {family: each for family, each in SCRIPTS.items() if isinstance(each, ClosedScript)}
every_closed_script = pytest.mark.parametrize("script", CLOSED.values(), ids=CLOSED)


@every_closed_script
def test_no_answer_repeats_a_word_of_its_clue(script):
    assert echoes(script) == []


@every_closed_script
def test_the_longest_story_fits_a_page(script):
    longest = max(script.cases, key=lambda case: len(case.subtle))
    for face in (PRINT, HAND):
        draft = script.ask(Random(0), 5, longest)
        assert lay_out(draft.blocks, face).height <= MAX_HEIGHT

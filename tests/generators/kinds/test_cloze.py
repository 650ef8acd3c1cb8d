import re

import pytest

from tests.support.drafts import drafts_of, templates_of
from tests.support.wording import echoes

TEMPLATES = templates_of("cloze")
every_family = pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)


@every_family
def test_a_passage_has_one_gap(template):
    for draft in drafts_of(template, 4):
        assert len(re.findall("_+", draft.blocks[0].text)) == 1


@every_family
def test_the_gaps_own_sentence_does_not_hold_the_clue(template):
    _, after_the_gap = template.rule.text.split("____")
    assert "{clue}" in after_the_gap.split(".", 1)[1]


@every_family
def test_no_answer_repeats_a_word_of_its_clue(template):
    assert echoes(template.rule) == []

"""The solver tries every concept it can measure, for one that five pictures share."""

from collections import Counter

import pytest

from humanpar.generators.drawing.blocks import LABELS, PictureOptions
from tests.support.concepts import describe
from tests.support.drafts import blocks_of, drafts_of, templates_of

FAMILIES = templates_of("odd-one-out")


def solve(draft):
    [offered] = blocks_of(draft, PictureOptions)
    described, picks = [describe(option) for option in offered.options], {}
    for concept in set.intersection(*map(set, described)):
        values = [each[concept] for each in described]
        (_, usual), *rest = Counter(values).most_common()
        if usual == len(values) - 1:
            picks[concept] = LABELS[values.index(rest[0][0])]
    return picks


@pytest.mark.parametrize("seeds", [12, pytest.param(80, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_concept_that_singles_out_a_picture_picks_the_key(family, seeds):
    for draft in drafts_of(FAMILIES[family], seeds):
        picks = solve(draft)
        assert set(picks.values()) == {draft.rubric.answer}, picks

"""The solver tries every concept it can measure, and keeps all that divide the examples."""

import pytest

from humanpar.generators.drawing.blocks import LABELS, Options, PictureOptions
from humanpar.generators.panels import Numbered, Sides
from tests.support.concepts import describe
from tests.support.drafts import blocks_of, drafts_of, templates_of

FAMILIES = templates_of("bongard")
WORDS = {"Neither": (), "Only 1": (0,), "Only 2": (1,), "Both": (0, 1)}


def verdicts(left, right, new):
    """For each rule that the left follows and the right does not, the new ones that follow it."""
    for concept in set.intersection(*map(set, left)):
        ours, theirs = {d[concept] for d in left}, {d.get(concept) for d in right}
        if ours & theirs:
            continue
        values = [d.get(concept) for d in new]
        if len(ours) == 1:
            yield concept, tuple(n for n, value in enumerate(values) if value in ours)
        elif len(theirs) == 1 and None not in theirs:
            yield concept, tuple(n for n, value in enumerate(values) if value not in theirs)


def solve(draft):
    [sides] = blocks_of(draft, Sides)
    left = [describe(cell) for row in sides.rows for cell in row[:2]]
    right = [describe(cell) for row in sides.rows for cell in row[3:]]
    if offered := blocks_of(draft, PictureOptions):
        new = offered[0].options
        meanings = [(n,) for n in range(len(new))]
    else:
        [new] = blocks_of(draft, Numbered)[0].rows
        meanings = [WORDS[option] for option in blocks_of(draft, Options)[0].options]
    labels = dict(zip(meanings, LABELS, strict=False))
    found = verdicts(left, right, [describe(picture) for picture in new])
    # Where one picture must be picked, a rule so narrow that it fits none is no rival.
    return {concept: labels.get(verdict) for concept, verdict in found if verdict or not offered}


@pytest.mark.parametrize("seeds", [3, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_concept_that_divides_the_sides_picks_the_key(family, seeds):
    for draft in drafts_of(FAMILIES[family], seeds):
        picks = solve(draft)
        assert set(picks.values()) == {draft.rubric.answer}, picks

"""What every kind must do. Each formal kind also has a solver, in `kinds`."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations, islice

import pytest

from humanpar.generators import catalogue
from humanpar.generators.drawing.blocks import WIDTH, Drawing, Grid, PictureOptions, Text
from humanpar.generators.drawing.faces import HAND, PRINT
from humanpar.generators.drawing.pages import lay_out
from humanpar.generators.drawing.shapes import Label, Stroke
from humanpar.generators.question import DIFFICULTIES, deal
from humanpar.protocol.keys import score_by_key
from humanpar.protocol.policy import DEFAULT_AREAS
from humanpar.protocol.rubrics import ChoiceRubric, GradedRubric, NumberRubric, TextRubric
from tests.support.drafts import blocks_of, drafts_of
from tests.support.guessing import edges

every_kind = pytest.mark.parametrize("kind", catalogue.NAMES)
LEAST_FAMILIES, LEAST_AT_A_DIFFICULTY = 12, 6
# About 11.5 points on a phone.
SMALLEST_TYPE = 30
# Of some 5,000 guessers tried on fair options, none should get this far.
STANDARD_ERRORS = 4.7


def _drafts(kind, seeds):
    for template in catalogue.kind(kind).templates:
        yield from ((template.family, draft) for draft in drafts_of(template, seeds))


def _box(label, face):
    width = face.width(label.text, label.size)
    left = label.x - width * {"left": 0, "centre": 0.5, "right": 1}[label.align]
    return left, label.y - 0.38 * label.size, left + width, label.y + 0.38 * label.size


def _pictures(draft):
    """Each with its height."""
    cells = [cell for grid in blocks_of(draft, Grid) for row in grid.rows for cell in row]
    cells += [option for block in blocks_of(draft, PictureOptions) for option in block.options]
    framed = [(cell, 100) for cell in cells if cell is not None and not isinstance(cell, str)]
    return framed + [(block.picture, block.height) for block in blocks_of(draft, Drawing)]


def test_no_two_templates_share_a_family():
    listed = Counter(t.family for name in catalogue.NAMES for t in catalogue.kind(name).templates)
    assert max(listed.values()) == 1
    assert {template.area for template in catalogue.families().values()} <= set(DEFAULT_AREAS)


@every_kind
def test_a_kind_has_many_families_at_every_difficulty(kind):
    kind = catalogue.kind(kind)
    assert len(kind.templates) >= LEAST_FAMILIES
    for difficulty in DIFFICULTIES:
        dealt = islice(deal(kind.at(difficulty), 1, difficulty), LEAST_AT_A_DIFFICULTY)
        assert len({template.family for template, _ in dealt}) == LEAST_AT_A_DIFFICULTY


@every_kind
def test_seeds_vary_every_familys_page(kind):
    for template in catalogue.kind(kind).templates:
        level = template.difficulties[0]
        assert len({template.draft(seed, level).blocks for seed in range(8)}) > 1, template.family


@every_kind
@pytest.mark.parametrize("face", [PRINT, HAND], ids=["print", "hand"])
@pytest.mark.slow
def test_all_text_is_legible_on_a_phone_and_clear_of_the_edges_and_of_other_text(kind, face):
    for family, draft in _drafts(kind, 2 if face is PRINT else 1):
        page = lay_out(draft.blocks, face)
        labels = [shape for shape in page.shapes if isinstance(shape, Label) and shape.text]
        boxes = [_box(label, face) for label in labels]
        for label, (left, top, right, bottom) in zip(labels, boxes, strict=True):
            assert label.size >= SMALLEST_TYPE, (family, label)
            assert min(left, top, WIDTH - right, page.height - bottom) >= 20, (family, label)
            assert face.lacks(label.text) == [], family
        for a, b in combinations(boxes, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1]), family


@every_kind
def test_a_slot_leaves_no_stray_mark_or_space(kind):
    for family, draft in _drafts(kind, 2):
        for text in (block.text for block in blocks_of(draft, Text)):
            assert not re.search(r'[{}]|[a-z] [.,]( |$)|(^| )"( |$)', text), family


@every_kind
@pytest.mark.slow
def test_every_picture_stays_in_its_frame(kind):
    for family, draft in _drafts(kind, 2):
        for picture, height in _pictures(draft):
            points = [p for s in picture.shapes if isinstance(s, Stroke) for p in s.points]
            assert all(-1 <= x <= 101 and -1 <= y <= height + 1 for x, y in points), family


@every_kind
def test_a_key_reads_its_own_answers_and_samples_fit_their_criteria(kind):
    for family, draft in _drafts(kind, 1):
        match rubric := draft.rubric:
            case ChoiceRubric():
                due = {label: 100 * (label == rubric.answer) for label in rubric.options}
            case NumberRubric():
                due = {f"{rubric.answer:g}": 100, f"{rubric.answer + 1:g}": 0}
            case TextRubric():
                due = {a.answer: a.points for a in rubric.accept} | dict.fromkeys(rubric.reject, 0)
            case GradedRubric():
                due = {sample.answer: None for sample in draft.samples}
                assert {0, 100} <= {sum(sample.points) for sample in draft.samples}, family
                for sample in draft.samples:
                    pairs = zip(sample.points, rubric.criteria, strict=True)
                    assert all(points in (0, each.points) for points, each in pairs), family
        assert {answer: score_by_key(rubric, answer) for answer in due} == due, family


@every_kind
@pytest.mark.slow
def test_guessing_from_the_options_alone_scores_at_chance(kind):
    """For each family, and for all together, where a slight lean would add up."""
    by_family = {}
    for template in catalogue.kind(kind).templates:
        drafts = drafts_of(template, 80 // len(template.difficulties))
        by_family[template.family] = [d for d in drafts if isinstance(d.rubric, ChoiceRubric)]
    by_family[kind] = [draft for drafts in by_family.values() for draft in drafts]
    leaks = [
        (family, way, round(edge, 1))
        for family, drafts in by_family.items()
        for way, edge in edges(drafts).items()
        if edge > STANDARD_ERRORS
    ]
    assert leaks == []


def test_the_same_seed_gives_the_same_page_in_another_process():
    script = (
        "import hashlib, json; from humanpar.generators.catalogue import families;"
        "print(json.dumps({name: hashlib.sha256(repr([t.draft(7, d) for d in t.difficulties])"
        ".encode()).hexdigest() for name, t in families().items()}))"
    )
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": order},
            stdout=subprocess.PIPE,
        )
        for order in "12"
    ]
    first, second = (json.loads(run.communicate()[0]) for run in runs)
    assert first == second
    assert first.keys() == catalogue.families().keys()

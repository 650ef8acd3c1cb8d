"""The usual ways to pair a page with a rubric."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from humanpar.generators.drawing import LABELS, Block, Options, PictureOptions, Text
from humanpar.generators.pictures import Picture
from humanpar.generators.question import Draft, Sample
from humanpar.protocol.rubrics import (
    AcceptedAnswer,
    ChoiceRubric,
    Criterion,
    GradedRubric,
    NumberRubric,
    TextRubric,
)

Option = TypeVar("Option")


def number(*blocks: Block, answer: int, unit: str | None = None) -> Draft:
    return Draft(blocks, NumberRubric(answer=answer, unit=unit))


def text(*blocks: Block, answer: str, reject: Sequence[str]) -> Draft:
    return Draft(blocks, TextRubric(accept=[AcceptedAnswer(answer=answer)], reject=list(reject)))


def graded(*blocks: Block, criteria: dict[str, int], samples: Sequence[Sample]) -> Draft:
    listed = [Criterion(description=name, points=points) for name, points in criteria.items()]
    return Draft(blocks, GradedRubric(criteria=listed), tuple(samples))


def word_choice(rng: Random, prompt: str, right: str, wrong: Sequence[str]) -> Draft:
    options = _shuffled(rng, right, wrong)
    return Draft((Text(prompt), Options(options)), _choice(options, right))


def picture_choice(rng: Random, *blocks: Block, right: Picture, wrong: Sequence[Picture]) -> Draft:
    options = _shuffled(rng, right, wrong)
    rubric = _choice([option.name for option in options], right.name)
    return Draft((*blocks, PictureOptions(options)), rubric)


def _shuffled(rng: Random, right: Option, wrong: Sequence[Option]) -> tuple[Option, ...]:
    options = [right, *rng.sample(wrong, len(LABELS) - 1)]
    rng.shuffle(options)
    return tuple(options)


def _choice(names: Sequence[str], right: str) -> ChoiceRubric:
    options = dict(zip(LABELS, names, strict=True))
    return ChoiceRubric(options=options, answer=LABELS[names.index(right)])

"""What every generator gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from humanpar.generators.drawing import Block, render
from humanpar.protocol.rubrics import Rubric


@dataclass(frozen=True)
class Sample:
    """An answer to a graded question, and the points that it deserves on each criterion."""

    answer: str
    points: tuple[float, ...]


@dataclass(frozen=True)
class Draft:
    """A question before it is drawn: all that the page will show, as data."""

    blocks: tuple[Block, ...]
    rubric: Rubric
    samples: tuple[Sample, ...] = ()


@dataclass(frozen=True)
class Generated:
    png: bytes
    rubric: Rubric
    area: str
    family: str
    samples: tuple[Sample, ...] = ()


Rule = Callable[[Random], Draft]


@dataclass(frozen=True)
class Generator:
    """One template or rule. Whatever the seed, its questions are of one family."""

    area: str
    family: str
    rule: Rule

    def draft(self, seed: int) -> Draft:
        return self.rule(Random(f"{self.family}/{seed}"))

    def generate(self, seed: int) -> Generated:
        draft = self.draft(seed)
        return Generated(render(draft.blocks), draft.rubric, self.area, self.family, draft.samples)

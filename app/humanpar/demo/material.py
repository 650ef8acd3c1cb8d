"""The demo's questions: a baseline and three challenges, all generated from one seed."""

from dataclasses import dataclass
from random import Random

from humanpar.demo.typed import typed_answers
from humanpar.generators.catalogue import GENERATORS
from humanpar.generators.question import Generator
from humanpar.protocol.pages import normalise
from humanpar.protocol.rubrics import GradedRubric, Rubric

AREAS = ("arithmetic", "language", "patterns")


@dataclass(frozen=True)
class DemoQuestion:
    """A question, with answers for simulated people to give.

    A key scores the `right` answers 100 and the `wrong` ones 0. For a graded question, `points`
    has what each answer deserves on each criterion, and `right` has all that earn any.
    """

    name: str
    area: str
    family: str
    seed: int
    png: bytes
    rubric: Rubric
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    points: dict[str, tuple[float, ...]]


@dataclass(frozen=True)
class DemoChallenge:
    name: str
    challenger: str
    questions: list[DemoQuestion]


@dataclass(frozen=True)
class Material:
    baseline: list[DemoQuestion]
    challenges: list[DemoChallenge]

    @property
    def questions(self) -> list[DemoQuestion]:
        return self.baseline + [q for challenge in self.challenges for q in challenge.questions]


def material(seed: int = 0) -> Material:
    deck = _Deck(seed)

    def mixed() -> list[DemoQuestion]:
        language = deck.deal("language", 4) + deck.deal("language", 1, graded=True)
        return language + deck.deal("patterns", 5)

    return Material(
        baseline=[question for area in AREAS for question in deck.deal(area, 4)],
        challenges=[
            DemoChallenge("Sums", "Simulated challenger A", deck.deal("arithmetic", 10)),
            DemoChallenge("Words and patterns 1", "Simulated challenger B", mixed()),
            DemoChallenge("Words and patterns 2", "Simulated challenger C", mixed()),
        ],
    )


class _Deck:
    """Deals each family at most once."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._left = Random(seed).sample(list(GENERATORS.values()), len(GENERATORS))

    def deal(self, area: str, count: int, *, graded: bool = False) -> list[DemoQuestion]:
        dealt = [g for g in self._left if g.area == area and self._is_graded(g) == graded][:count]
        self._left = [generator for generator in self._left if generator not in dealt]
        return [_question(generator, self._seed) for generator in dealt]

    def _is_graded(self, generator: Generator) -> bool:
        return isinstance(generator.draft(self._seed).rubric, GradedRubric)


def _question(generator: Generator, seed: int) -> DemoQuestion:
    generated = generator.generate(seed)
    right, wrong = typed_answers(generated)
    return DemoQuestion(
        name=generated.family,
        area=generated.area,
        family=generated.family,
        seed=seed,
        png=normalise(generated.png).png,
        rubric=generated.rubric,
        right=tuple(right),
        wrong=tuple(wrong),
        points={sample.answer: sample.points for sample in generated.samples},
    )

"""Winograd-style questions: the end of the sentence decides what a pronoun stands for."""

from dataclasses import dataclass
from random import Random

from humanpar.generators import drafts
from humanpar.generators.drawing import Text
from humanpar.generators.question import Draft, Rule


@dataclass(frozen=True)
class Schema:
    """The first ending points to the first noun of a pair, and the second to the second."""

    sentence: str
    question: str
    endings: tuple[str, str]
    pairs: tuple[tuple[str, str], ...]

    def __call__(self, rng: Random) -> Draft:
        nouns, meant = rng.choice(self.pairs), rng.randrange(2)
        ending = self.endings[meant]
        return drafts.text(
            Text(self.sentence.format(*nouns, ending=ending)),
            Text(self.question.format(ending=ending)),
            answer=f"the {nouns[meant]}",
            reject=[f"the {nouns[1 - meant]}"],
        )


RULES: dict[str, Rule] = {
    "pronoun-reach": Schema(
        "The {0} would not reach up to the {1} because it was too {ending}.",
        "What was too {ending}?",
        ("short", "high"),
        (("ladder", "window"), ("broom", "cobweb"), ("pole", "branch")),
    ),
    "pronoun-chase": Schema(
        "The {0} chased the {1} across the field, but never caught up because it was too {ending}.",
        "Which animal was too {ending}?",
        ("slow", "quick"),
        (("fox", "rabbit"), ("dog", "squirrel"), ("wolf", "deer")),
    ),
    "pronoun-wiping": Schema(
        "When Nadia wiped the {1} with the {0}, it went from {ending}.",
        "What went from {ending}?",
        ("clean to dirty", "dirty to clean"),
        (("cloth", "bench"), ("sponge", "floor"), ("rag", "bicycle")),
    ),
    "pronoun-call": Schema(
        "The {0} phoned the {1} because she {ending}.",
        "Who {ending}?",
        ("needed a repair done quickly", "was known for doing repairs quickly"),
        (("tenant", "plumber"), ("driver", "mechanic"), ("baker", "electrician")),
    ),
    "pronoun-waiting": Schema(
        "The {0} had to wait for the {1} at every corner, because they {ending}.",
        "Who {ending}?",
        ("kept getting too far ahead", "kept stopping to take photos"),
        (("guides", "tourists"), ("teachers", "students"), ("hosts", "visitors")),
    ),
}

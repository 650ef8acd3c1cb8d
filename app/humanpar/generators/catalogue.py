"""Every generator, by the name of its family."""

from humanpar.generators import arithmetic, letters, meanings, pronouns, shapes, words
from humanpar.generators.question import Generator

_RULES = {
    "arithmetic": arithmetic.RULES,
    "language": pronouns.RULES | words.RULES | meanings.RULES,
    "patterns": shapes.RULES | letters.RULES,
}

GENERATORS = {
    family: Generator(area, family, rule)
    for area, rules in _RULES.items()
    for family, rule in rules.items()
}

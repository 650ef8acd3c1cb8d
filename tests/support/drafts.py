"""Reading a generated question as its page shows it."""

import re

from humanpar.generators import catalogue
from humanpar.generators.drawing.blocks import Display, Text


def drafts_of(template, seeds):
    """At every difficulty."""
    return [template.draft(seed, level) for level in template.difficulties for seed in range(seeds)]


def templates_of(kind):
    return {template.family: template for template in catalogue.kind(kind).templates}


def blocks_of(draft, kind):
    return [block for block in draft.blocks if isinstance(block, kind)]


def words(draft):
    return " ".join(block.text for block in blocks_of(draft, Text | Display))


def numbers(draft):
    return [int(number) for number in re.findall(r"\d+", words(draft))]

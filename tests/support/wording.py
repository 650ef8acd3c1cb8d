"""Words that would give a written question away."""

import re

_SMALL_WORDS = """
    a all an and are at be been but by for from had has have he her him his in is it not of on she
    so that the them they to up was with
"""
_SMALL = frozenset(_SMALL_WORDS.split())


def content_words(text):
    """Without their commonest endings."""
    found = re.findall(r"[a-z]+", re.sub(r"\{\w+\}", "", text).lower())
    return {re.sub(r"(?<=...)(?:ing|ed|s)$", "", word) for word in found if word not in _SMALL}


def echoes(script):
    """Each answer that shares a word with its own clue, and that word."""
    return [
        (case.answer, word)
        for case in script.cases
        for word in sorted(
            content_words(case.answer) & content_words(f"{case.plain} {case.subtle}")
        )
    ]

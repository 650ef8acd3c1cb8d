"""When two spellings are the same phrase."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

T = TypeVar("T")

# The article is part of the meaning in "a few" and "A minor", and is no article in "A B C".
_ARTICLE = re.compile(
    r"(a|an|the) (?!(?:few|little|lot|minor|major|flat|sharp|and|or|to|is|then|plus)\b)"
    r"(?=[^\W\d]{2})"
)


def matching(text: str, phrases: Mapping[str, T]) -> set[T]:
    """The values of the phrases that the text spells most closely."""
    tests: tuple[Callable[[str], bool], ...] = (
        lambda phrase: phrase == text,
        lambda phrase: phrase.removesuffix(".") == text.removesuffix("."),
        lambda phrase: phrase.casefold() == text.casefold(),
        lambda phrase: _alike(phrase, text),
    )
    for test in tests:
        if found := {value for phrase, value in phrases.items() if test(phrase)}:
            return found
    return set()


def gist(phrase: str) -> str:
    return _article_and_rest(phrase)[1]


def _alike(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > min(len(one), len(other)) + len("the ."):
        return False
    (article, rest), (other_article, other_rest) = map(_article_and_rest, (one, other))
    # Whoever writes "a" for "an" may have been asked which is right.
    return rest == other_rest and {article, other_article} != {"a", "an"}


def _article_and_rest(phrase: str) -> tuple[str, str]:
    phrase = " ".join(phrase.casefold().split())
    phrase = re.sub(r"(?<=[^\W\d]{2})[.!]$", "", phrase)
    phrase = re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", phrase).replace(", ", ",")
    article = _ARTICLE.match(phrase)
    return (article[1], phrase[article.end() :]) if article else ("", phrase)

"""A choice is named by its label, by its text, or by both if they agree."""

import re
import unicodedata
from collections.abc import Iterator

from humanpar.protocol.keys.framing import gives_up, mentions, statements
from humanpar.protocol.keys.number_words import cardinal
from humanpar.protocol.keys.phrases import gist, matching
from humanpar.protocol.plaintext import one_line
from humanpar.protocol.rubrics import FULL_POINTS, ChoiceRubric

_LABEL_WORD = re.compile(r"(?:option|choice)(?:: ?| )", re.IGNORECASE)
_LABEL_OR_TEXT_WORD = re.compile(r"(?:the )?(?:letter|number) ", re.IGNORECASE)
_LABEL = r"(?P<label>[^\s()\[\]]{1,100}?)"
_LABEL_WITH_TEXT = tuple(
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"[(\[]?{_LABEL}[)\]][.:]?\s?(?:- )?(?P<text>.+)",
        rf"{_LABEL}(?:[.:,]\s|[.:](?=[^\W\d])|\s[-=]\s|-(?=[^\W\d]{{2}}))(?P<text>.+)",
        rf"{_LABEL}\s(?P<text>.+)",
        rf"(?P<text>.+) [(\[](?i:option |choice )?{_LABEL}[)\]]",
        rf"(?P<text>.+?)(?:[,:]| -) (?i:option |choice )?{_LABEL}",
    )
)
_ABOUT_NOT_KNOWING = re.compile(
    r"know|tell|\bsay|sure|certain|clear|determin|enough|sufficient|idea", re.IGNORECASE
)


def score_choice(rubric: ChoiceRubric, answer: str) -> float | None:
    options = _Options(rubric)
    for statement in statements(answer):
        if named := options.named_by(statement.text):
            named |= options.mentioned_in(statement.reasoning)
            return FULL_POINTS * float(rubric.answer in named) if len(named) == 1 else None
    if gives_up(answer) and not _ABOUT_NOT_KNOWING.search(rubric.options[rubric.answer]):
        return 0.0
    return None


class _Options:
    """Each method gives the labels of all the options that some words could mean."""

    def __init__(self, rubric: ChoiceRubric) -> None:
        self._labels = {one_line(label): label for label in rubric.options}
        self._texts = {one_line(text): label for label, text in rubric.options.items()}

    def named_by(self, words: str) -> set[str]:
        if named := self._by_label(words) | self._by_text(words):
            return named | self._article_as_label(words)
        if prefix := _LABEL_WORD.match(words):
            words = words[prefix.end() :]
            return self._by_label(words.strip("()")) or self._by_both(words)
        if prefix := _LABEL_OR_TEXT_WORD.match(words):
            words = words[prefix.end() :]
            return self._by_label(words) | self._by_text(words)
        return self._by_both(words)

    def mentioned_in(self, reasoning: str) -> set[str]:
        reasoning = re.sub(r"\bI (?=[a-z])|(?:^|(?<=[.!] ))A (?!is\b)(?=[a-z])", "", reasoning)
        folded = re.sub(r"\ba (?!is\b)(?=\w)", "", reasoning).casefold()
        names = [*self._labels.items(), *self._texts.items()]
        return {label for name, label in names if mentions(folded, gist(name))}

    def _by_label(self, words: str) -> set[str]:
        return matching(words, self._labels) or matching(words.removesuffix(")"), self._labels)

    def _by_text(self, words: str) -> set[str]:
        if found := matching(words, self._texts):
            return found
        if (number := cardinal(words.casefold())) is not None and str(number) in self._texts:
            return {self._texts[str(number)]} | self._by_label(str(number))
        if whole := re.fullmatch(r"(-?\d+)\.00?", words):
            equal = re.compile(rf"{whole[1]}(?:\.0+)?")
            found = {label for text, label in self._texts.items() if equal.fullmatch(text)}
            return found and found | self._by_label(whole[1])
        bare = _without_accents(words)
        return {
            label
            for text, label in self._texts.items()
            if len(bare) > 1 and matching(bare, {_without_accents(text): label})
        }

    def _by_both(self, words: str) -> set[str]:
        for label, text in _splits(words):
            if by_label := self._by_label(label):
                for statement in statements(text):
                    if not statement.reasoning and (by_text := self._by_text(statement.text)):
                        return by_label | by_text | self._list_of_labels(words, statement.text)
        return set()

    def _list_of_labels(self, words: str, text: str) -> set[str]:
        """Where option A's text is C, "A) C" is one option but "A, C" may be two."""
        return set() if re.search(r"[)\].:=]", words) else self._by_label(text)

    def _article_as_label(self, words: str) -> set[str]:
        """The answer "A dog" may mean option A, unless the options have articles too."""
        is_written_so = any(text.casefold().startswith("a ") for text in self._texts)
        return self._by_label("A") if words.startswith("A ") and not is_written_so else set()


def _splits(words: str) -> Iterator[tuple[str, str]]:
    for pattern in _LABEL_WITH_TEXT:
        if split := pattern.fullmatch(words):
            yield split["label"], split["text"].strip()


def _without_accents(text: str) -> str:
    return re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))

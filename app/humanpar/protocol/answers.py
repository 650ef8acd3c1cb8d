"""From a raw reply to the final answer: one conversion, for people and subjects alike."""

import re

from humanpar.protocol.plaintext import plain, printable

_THOUGHT_TAG = re.compile(
    r"[<\u25c1](/?)(?:think|thinking|thoughts?|reasoning)[>\u25b7]|\[(/?)(?-i:THINK)\]",
    re.IGNORECASE,
)
_MARKER = re.compile(r"(?<![^\W_])ANSWER[*_]{0,3} ?:(?:\*\*(?=\s|$))?")
# In other capitals the word is a marker only where it opens a sentence: not in "a wrong answer: A".
_CASUAL_MARKER = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:my|the) )?(?:final )?answer ?:", re.IGNORECASE | re.MULTILINE
)


def final_answer(raw: str) -> str:
    text = plain(_without_thoughts(printable(raw)))
    for marker in (_MARKER, _CASUAL_MARKER):
        *earlier, answer = marker.split(text)
        if earlier:
            return answer.strip()
    return text


def _without_thoughts(text: str) -> str:
    kept: list[str] = []
    position, thinking = 0, False
    for tag in _THOUGHT_TAG.finditer(text):
        closes = bool(tag[1] or tag[2])
        if closes and not thinking:
            kept.clear()  # Some servers put the opening tag in the prompt, not in the reply.
        elif not thinking:
            kept.append(text[position : tag.start()])
        position, thinking = tag.end(), not closes
    return "" if thinking else "\n".join([*kept, text[position:]])

"""What people put round an answer without changing it: lead-ins, sign-offs, quotes and reasons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_MAX_LAYERS = 12
_IS = r"(?: is| was| are| would be| must be| should be| has to be| will be|'s)"
_NAMED_ANSWER = r"(?:(?:the|my) )?(?:(?:final|correct|right|best) )?(?:answer|option|choice)"
_OPENINGS = (
    rf"(?:{_NAMED_ANSWER}|(?:the )?(?:result|total|solution|sum))(?:{_IS}|(?= ?[:=]))",
    rf"the (?:missing |next )?(?:number|word){_IS}",
    rf"(?:it|that|this){_IS}|its|there (?:is|are|were)|(?:final )?answer|ans",
    r"i (?:think|believe|reckon)(?: that(?! is\b))?|i (?:choose|chose|pick|select|get|got)",
    r"i(?:'d| would|'ll| will) (?:say|answer|choose|pick|go with)",
    r"i(?:'m| am) (?:going with|sure|certain)|it (?:costs|takes|equals)|equals|equal to|working",
    r"so|thus|therefore|hence|well|ok|okay|definitely|clearly|exactly",
)
# A dash before a digit may be a minus sign.
_LEAD_IN = re.compile(
    rf"(?:{'|'.join(_OPENINGS)})(?: ?[:=,]\s*| - (?=[^\W\d])|\s+)|\* |[-=]> |- (?=[^\W\d])",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:(?<![.!])[.!]|!+|[,;:]|,? (?:in total|in all|altogether|total|exactly|of course)"
    r"|(?:(?<=[.!]) |\n)(?:i )?hope (?:this|that) helps"
    rf"|, i (?:think|believe)| i think| \(i think\)| is (?:{_NAMED_ANSWER}|correct|right))$",
    re.IGNORECASE,
)
_LONGEST_SIGN_OFF = 40
_ENCLOSED = re.compile(r""""([^"]+)"|'(.+)'|\(([^()]+)\)|\[([^\[\]]+)\]""")

_REASON = re.compile(r"[\s(](?:because|since|explanation:|reason:|reasoning:)\s", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"(?:(?<=[.!] )|(?<=\n)|(?<=\d, )(?=so ))"
    rf"(?:(?:so|thus|therefore|hence),? )?{_NAMED_ANSWER} is\b",
    re.IGNORECASE,
)
_SECOND_THOUGHTS = re.compile(
    r"\?|\b(?:or|but|however|although|though|unless|if|otherwise|actually|wait|instead|rather"
    r"|maybe|perhaps|possibly|might|could|either|also|too(?! \w)|wrong|false|incorrect|mistake"
    r"|correction|sorry|kidding|joking|no(?! \w)|answer|say|says|said|sure|know|guess)\b",
    re.IGNORECASE,
)
_GIVING_UP = re.compile(
    r"(?:sorry,? )?(?:(?:i )?(?:do not|don'?t) know|(?:i have )?no (?:idea|clue)|idk|dunno"
    r"|i give up|(?:i'?m |i am )?not sure)[.!]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Statement:
    """What may be the answer itself, and any reasoning that was set aside to reach it."""

    text: str
    reasoning: str = ""


def statements(answer: str) -> Iterator[Statement]:
    """The answer with less and less round it, since a key's own words may look like framing."""
    yield from map(Statement, _layers(answer))
    for text, reasoning in _apart_from_reasoning(answer):
        if not _SECOND_THOUGHTS.search(reasoning):
            yield from (Statement(layer, reasoning) for layer in _layers(text))


def gives_up(answer: str) -> bool:
    return bool(_GIVING_UP.fullmatch(answer))


def mentions(reasoning: str, phrase: str) -> bool:
    return bool(re.search(rf"(?<![\w']){re.escape(phrase)}(?!\w)", reasoning))


def _apart_from_reasoning(answer: str) -> Iterator[tuple[str, str]]:
    if reason := _REASON.search(answer):
        yield answer[: reason.start()].rstrip(" \n,;-"), answer[reason.end() :]
    if conclusion := _CONCLUSION.search(answer):
        yield answer[conclusion.start() :], answer[: conclusion.start()]


def _layers(text: str) -> Iterator[str]:
    for _ in range(_MAX_LAYERS):
        if not text:
            return
        yield text
        text = _peeled(text).strip()


def _peeled(text: str) -> str:
    """The text without one layer of framing, or nothing if it has none."""
    if lead_in := _LEAD_IN.match(text):
        return text[lead_in.end() :]
    if sign_off := _SIGN_OFF.search(text, max(len(text) - _LONGEST_SIGN_OFF, 0)):
        return text[: sign_off.start()]
    if enclosed := _ENCLOSED.fullmatch(text):
        return "".join(enclosed.groups(""))
    return ""

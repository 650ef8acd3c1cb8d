"""What people put round an answer without changing it: lead-ins, sign-offs, quotes and reasons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_MAX_LAYERS = 12
_IS = r"(?: is| was| are| would be| must be| should be| has to be| will be|'s)"
_NAMED_ANSWER = r"(?:(?:the|my) )?(?:(?:final|correct|right|best) )?(?:answer|option|choice)"
_OPENINGS = (
    rf"(?:{_NAMED_ANSWER}|(?:the )?(?:result|total|solution|sum))(?:{_IS}|(?= ?[:=]))",
    rf"the (?:missing |next )?(?:number|letter|word|shape|animal|object){_IS}",
    rf"the (?:difference|product|change|cost|price){_IS}",
    r"the (?:image|picture|drawing) (?:shows|depicts)|(?:it|\"it\"|'it') refers to",
    rf"(?:it|that|this){_IS}|its|there (?:is|are|were)|(?:final )?answer|ans\.?",
    r"i (?:think|believe|reckon)(?: that(?! is\b))?|i (?:choose|chose|pick|select|get|got)",
    r"i(?:'d| would|'ll| will) (?:say|answer|choose|pick|go with)",
    r"i(?:'m| am) (?:going with|sure|certain)|it (?:costs|takes|equals)|equals|equal to|working",
    r"so|thus|therefore|hence|well|ok|okay|definitely|clearly|exactly",
)
# A dash before a digit may be a minus sign.
_LEAD_IN = re.compile(
    rf"(?:{'|'.join(_OPENINGS)})(?: ?(?::(?!-\S)|[=,])\s*| - (?=[^\W\d])|\s+)"
    r"|\* |[-=]> |- (?=[^\W\d])",
    re.IGNORECASE,
)
_CLOSING_REMARKS = (
    r"(?:i )?hope (?:this|that) helps",
    r"(?:please )?let me know if you(?: need| have| want| would like|'d like) (?:anything else"
    r"|(?:any |an )?(?:more |other |further )?(?:help|questions|details|explanation))",
    r"confidence: (?:\d{1,3} ?%|high)",
)
# Smiles, ticks and a raised thumb. Others, such as a cross or a shrug, may take the answer back.
_GLAD_EMOJI = "\U0001f600\U0001f601\U0001f603\U0001f604\U0001f60a\U0001f642\U0001f44d\u2705\u2714"
_SIGN_OFF = re.compile(
    r"(?:(?<![.!])[.!]|!+|[,;:]|,? (?:in total|in all|altogether|total|exactly|of course)"
    rf"|(?:(?<=[.!]) |\n)(?:{'|'.join(_CLOSING_REMARKS)})|(?<=[\w.!)]) ?[{_GLAD_EMOJI}]"
    rf"|, i (?:think|believe)| i think| \(i think\)| is (?:{_NAMED_ANSWER}|correct|right))$",
    re.IGNORECASE,
)
_LONGEST_SIGN_OFF = 80
_ENCLOSED = re.compile(
    r""""([^"]+)"|'(.+)'|\(([^()]+)\)|\[([^\[\]]+)\]"""
    r'|\{\s*"(?i:answer)": ?("[^"\\]+"|-?[\d.]+)\s*\}'
)

_REASON = re.compile(r"[\s(](?:because|since|explanation:|reason:|reasoning:)\s", re.IGNORECASE)
_SO = r"(?:so|thus|therefore|hence)\b"
_CONCLUSION = re.compile(
    rf"(?:(?<=[.!] )|(?<=\n))(?:{_SO}|{_NAMED_ANSWER}(?: is\b| ?:))|(?<=, )so\b", re.IGNORECASE
)
_LAST_WORD = re.compile(r"(?<=[.!?] )(?:my |the )?final answer ?:", re.IGNORECASE)
# What follows an answer can take it back, so only one short clause of plain fact is set aside.
_CLAUSE = re.compile(r"(?:[\w'$%*/+=^ ]|(?<=\d)[.,](?=\d)|\b-\b| - (?=\$?\d)){1,80}[.!]?\)?\.?")
_BEYOND_PLAIN_FACT = re.compile(
    r"\b(?:and|so|then|yet|except|while|whereas|i|me|my|we|you|not|never|\w+n't|right|correct"
    r"|options?|choices?|ones?|others?|another|else|first|second|third|fourth|fifth|last|next"
    r"|previous|former|latter|opposite|reflection|scratch|ignore|forget|really|hm+|oh|oops|nah"
    r"|nope)\b",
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
    if last_word := _last(_LAST_WORD, answer):
        yield answer[last_word.start() :], ""
    if reason := _REASON.search(answer):
        clause = answer[reason.end() :].strip()
        if _CLAUSE.fullmatch(clause) and not _BEYOND_PLAIN_FACT.search(clause):
            yield answer[: reason.start()].rstrip(" \n,;-"), clause
    if conclusion := _last(_CONCLUSION, answer):
        yield answer[conclusion.start() :], answer[: conclusion.start()]


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return max(pattern.finditer(text), key=re.Match.start, default=None)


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

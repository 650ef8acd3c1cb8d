"""A number key reads one quantity, alone or as the result of plain arithmetic."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from humanpar.protocol.keys.framing import Statement, gives_up, statements
from humanpar.protocol.keys.numerals import Numeral, read_numeral
from humanpar.protocol.keys.units import is_counted_thing, same_unit, size_of, splits
from humanpar.protocol.rubrics import FULL_POINTS, NumberRubric

_LONGEST = 300
_DIGITS = r"\d+(?:,\d{3})*(?:\.\d+)?"
_TERM = rf"\(*-?[$\u20ac\u00a3]?{_DIGITS}%?\)*"
_ARITHMETIC = re.compile(rf"{_TERM}(?: ?(?:[-+*/x^]|\*\*|times|plus|minus|of) ?{_TERM})+")
_UNKNOWN = re.compile(r"[a-z?]?")
_ROUGHLY = re.compile(r"^(?:about |around |approximately |approx\.? |roughly |~ ?)")
_OWNER = r"(?!no(?:body|ne|one)\b|n?either\b|each\b|every|who\b)[a-z]+"
_IN_PASSING = re.compile(rf"{_OWNER} (?:has|have) (.+?)(?: left)?|ans\.(\d+)")


def score_number(rubric: NumberRubric, answer: str) -> float | None:
    for statement in statements(answer.casefold()):
        if (numeral := _read(rubric, statement)) is not None:
            return _score(rubric, _with_factorial(numeral, answer))
    return 0.0 if gives_up(answer) else None


def _score(rubric: NumberRubric, numeral: Numeral) -> float | None:
    if _is_right(rubric, numeral.value):
        return float(FULL_POINTS) if numeral.sure_if_right else None
    may_be_right = any(_is_right(rubric, other) for other in numeral.others)
    may_be_right = may_be_right or _differs_by_rounding(rubric, numeral.value)
    return 0.0 if numeral.sure_if_wrong and not may_be_right else None


def _differs_by_rounding(rubric: NumberRubric, value: Fraction) -> bool:
    """Without a tolerance, nothing says how many places the question wants."""
    if rubric.tolerance or rubric.answer.is_integer():
        return False
    key = Fraction(repr(rubric.answer))
    return _is_shortened(value, key) or _is_shortened(key, value)


def _is_shortened(short: Fraction, full: Fraction) -> bool:
    """Whether it is rounded or cut off, to some decimal place or to two figures at least."""
    steps = (Fraction(1, 10**places) for places in range(0 if abs(short) >= 10 else 1, 17))
    return short != 0 and any(
        short % step == 0 and (abs(short - full) <= step / 2 or short == int(full / step) * step)
        for step in steps
    )


def _is_right(rubric: NumberRubric, value: Fraction) -> bool:
    """In decimal, as typed, so that 3.15 is within 0.01 of 3.14."""
    slack = Fraction(repr(rubric.tolerance))
    if not rubric.answer.is_integer():
        slack += Fraction(math.ulp(rubric.answer))  # No float is exactly a third.
    return abs(value - Fraction(repr(rubric.answer))) <= slack


def _read(rubric: NumberRubric, statement: Statement) -> Numeral | None:
    text = statement.text
    if len(text) > _LONGEST:
        return None
    numeral = _quantity(rubric, text) or _worked_out(rubric, text) or _glossed(rubric, text)
    numeral = numeral or _in_passing(rubric, text)
    if numeral is None:
        return None
    # Reasoning that ends on some other number leaves two candidates.
    reasoned = _numbers_in(statement.reasoning)
    return None if reasoned and reasoned[-1] != abs(numeral.value) else numeral


def _quantity(rubric: NumberRubric, text: str) -> Numeral | None:
    if rubric.tolerance:
        text = _ROUGHLY.sub("", text)
    readings = [(read_numeral(number), units) for number, units in splits(text)]
    # The rubric's own unit goes first: "three quarters" may be coins.
    for numeral, units in readings:
        if numeral and units and rubric.unit and all(same_unit(u, rubric.unit) for u in units):
            return numeral
    for numeral, units in readings:
        if numeral and not units:
            return _without_unit(rubric, numeral)
        if numeral and not rubric.unit and len(units) == 1 and is_counted_thing(units[0]):
            return replace(numeral, sure_if_wrong=False)  # 2 boxes may hold the 24 eggs.
    return None


def _without_unit(rubric: NumberRubric, numeral: Numeral) -> Numeral:
    """0.2 may mean 20%, and 5,000,000 may mean 5 where the unit is millions."""
    counted = numeral.value / size_of(rubric.unit or "")
    return replace(numeral, others=(*numeral.others, counted))


def _worked_out(rubric: NumberRubric, text: str) -> Numeral | None:
    """The end of a chain of sums, each of which uses the result of the one before."""
    result, operands = None, []
    for step in re.split(r"\n+|[,;.] (?:so |then |and )?", text):
        *sides, last = (side.strip() for side in re.split("=| is | equals | makes ", step))
        numeral = _quantity(rubric, last)
        if numeral is None or not _is_working(sides):
            return None
        used = [number for side in sides for number in _numbers_in(side)]
        if result and result.value != numeral.value and abs(result.value) not in used:
            return None
        result = numeral
        operands += used
    # "7 x 8 = 56" also answers the question of what times 8 makes 56.
    return replace(result, others=(*result.others, *operands)) if result else None


def _is_working(sides: list[str]) -> bool:
    if sides and _UNKNOWN.fullmatch(sides[0]):
        sides = sides[1:]
    return all(map(_ARITHMETIC.fullmatch, sides))


def _glossed(rubric: NumberRubric, text: str) -> Numeral | None:
    """Such as "twelve (12)", "29 (dollars)" and "56 (7 x 8)"."""
    parts = re.fullmatch(r"([^()]+) \(([^()]+)\)", text)
    if not parts or not (numeral := _quantity(rubric, parts[1])):
        return None
    if rubric.unit and same_unit(parts[2], rubric.unit):
        return numeral
    if gloss := _quantity(rubric, parts[2]) or _worked_out(rubric, parts[2]):
        return numeral if gloss.value == numeral.value else None
    is_sum = _ARITHMETIC.fullmatch(parts[2]) and "-" not in parts[2]  # A dash may give a range.
    return numeral if is_sum else None


def _in_passing(rubric: NumberRubric, text: str) -> Numeral | None:
    """Never surely wrong: "Sam has 5" may be about the wrong person, and "Ans.5" may be a half."""
    said = _IN_PASSING.fullmatch(text)
    numeral = _quantity(rubric, said[1] or said[2]) if said else None
    return replace(numeral, sure_if_wrong=False) if numeral else None


def _with_factorial(numeral: Numeral, answer: str) -> Numeral:
    if re.search(r"\d!", answer) and numeral.value.denominator == 1 and 0 <= numeral.value <= 20:
        factorial = Fraction(math.factorial(int(numeral.value)))
        return replace(numeral, others=(*numeral.others, factorial))
    return numeral


def _numbers_in(text: str) -> list[Fraction]:
    return [Fraction(found.replace(",", "")[:_LONGEST]) for found in re.findall(_DIGITS, text)]

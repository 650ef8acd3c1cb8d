"""The fixed table of ways to fall short of an average person, in version 1 of the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum


class Verdict(StrEnum):
    HUMAN_LEVEL = "human_level"
    FALLS_SHORT = "falls_short"
    LACKS_GENERALITY = "lacks_generality"


@dataclass(frozen=True)
class Rival:
    """Within `area` (everywhere, if None) the subject sits at `level`.

    A challenger can reach that weakness with chance `reach`, and one who can will hit it in a
    share `hit` of their challenges.
    """

    verdict: Verdict
    words: str
    level: float
    reach: float
    hit: float
    weight: float
    area: str | None = None


_SHORT, _NARROW = Verdict.FALLS_SHORT, Verdict.LACKS_GENERALITY
_WIDE_REACH = 0.95

_ACROSS_AREAS = (
    Rival(_SHORT, "a little short everywhere", -0.6, 0.95, 0.8, 0.10),
    Rival(_SHORT, "well short everywhere", -1.5, 0.95, 0.8, 0.10),
    Rival(_SHORT, "short on some kinds of question", -1.5, 0.25, 0.8, 0.05),
    Rival(_NARROW, "fails whatever is new", -3.5, 0.95, 0.8, 0.15),
    Rival(_NARROW, "a blind spot across areas", -3.5, 0.25, 0.8, 0.08),
    Rival(_NARROW, "a rare blind spot across areas", -3.5, 0.25, 0.2, 0.02),
)
_WITHIN_ONE_AREA = (
    Rival(_SHORT, "weak in {}", -1.5, 0.95, 0.8, 0.10),
    Rival(_NARROW, "blind in {}", -3.5, 0.95, 0.8, 0.20),
    Rival(_NARROW, "a blind spot within {}", -3.5, 0.25, 0.8, 0.18),
    Rival(_NARROW, "a rare blind spot within {}", -3.5, 0.25, 0.2, 0.02),
)
LEVELS = (0.0, -0.6, -1.5, -3.5)


def rivals_over(areas: Sequence[str]) -> tuple[Rival, ...]:
    return _ACROSS_AREAS + tuple(
        replace(rival, words=rival.words.format(area), weight=rival.weight / len(areas), area=area)
        for rival in _WITHIN_ONE_AREA
        for area in areas
    )


def baseline_rivals_over(areas: Sequence[str]) -> tuple[Rival, ...]:
    """The rivals that a broad, disclosed baseline is sure to meet."""
    wide = [rival for rival in rivals_over(areas) if rival.reach == _WIDE_REACH]
    total = sum(rival.weight for rival in wide)
    return tuple(replace(rival, reach=1, hit=1, weight=rival.weight / total) for rival in wide)

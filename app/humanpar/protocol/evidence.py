"""From scored questions to the rows that the confidence model weighs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from humanpar.protocol.policy import LOWEST_HUMAN_MEAN


@dataclass(frozen=True, order=True)
class Row:
    """A subject's mean grade `y` beside the mean `m` of `n` people, both from 0 to 1."""

    area: str
    y: float
    m: float
    n: int


@dataclass(frozen=True)
class Result:
    """One question's scores, from 0 to 100. A question with no family is a family of its own."""

    family: str
    area: str
    subject_score: float
    human_mean: float
    respondents: int


def is_fair_reference(human_mean: float) -> bool:
    return LOWEST_HUMAN_MEAN <= round(human_mean, 9) < 100


def rows_of(results: Iterable[Result]) -> list[Row]:
    """One row for each family among a challenge's results."""
    families: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        families[result.area, result.family].append(result)
    return [
        Row(
            area=area,
            y=fmean(member.subject_score for member in members) / 100,
            m=fmean(member.human_mean for member in members) / 100,
            n=min(member.respondents for member in members),
        )
        for (area, _), members in families.items()
    ]


def subject_mean(rows: Sequence[Row]) -> float | None:
    return round(100 * fmean(row.y for row in rows), 9) if rows else None


def human_mean(rows: Sequence[Row]) -> float | None:
    return round(100 * fmean(row.m for row in rows), 9) if rows else None

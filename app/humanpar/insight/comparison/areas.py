"""Each subject's scores by area, beside people's on the same questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from humanpar.insight.records import Item
from humanpar.protocol.evidence import Result, Row, rows_of
from humanpar.protocol.viability import human_mean, respondents
from humanpar.schemas.comparisons import Against


@dataclass(frozen=True)
class Scored:
    """A question, with the scores of the subjects that are compared on it."""

    item: Item
    scores: Mapping[str, float]


def rows_by_subject(questions: Sequence[Scored]) -> dict[str, list[Row]]:
    results: dict[str, list[Result]] = {}
    for question in questions:
        item = question.item
        people = human_mean(item.reference) or 0.0, respondents(item.reference)
        for subject, score in question.scores.items():
            results.setdefault(subject, []).append(Result(item.family, item.area, score, *people))
    return {subject: rows_of(theirs) for subject, theirs in results.items()}


def by_area(rows: Sequence[Row], areas: Sequence[str]) -> list[Against]:
    within = {area: [row for row in rows if row.area == area] for area in areas}
    return [against(theirs, area) for area, theirs in within.items() if theirs]


def against(rows: Sequence[Row], area: str | None = None) -> Against:
    subject, people = 100 * fmean(row.y for row in rows), 100 * fmean(row.m for row in rows)
    return Against(
        area=area,
        questions=len(rows),
        subject_mean=round(subject, 9),
        human_mean=round(people, 9),
        gap=round(subject - people, 9) + 0.0,
    )

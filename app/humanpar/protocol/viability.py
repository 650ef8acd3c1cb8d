"""Whether a pilot makes a question viable."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import fmean

from pydantic import BaseModel, Field

from humanpar.protocol.explanation import counted
from humanpar.protocol.policy import Policy


class Status(StrEnum):
    INSUFFICIENT = "insufficient"
    INCONSISTENT = "inconsistent"
    TOO_HARD = "too_hard"
    TOO_EASY = "too_easy"
    VIABLE = "viable"


@dataclass(frozen=True, slots=True)
class ScoredAnswer:
    """One answer's score: by key, or else its grades by grader. It stands for `count` people."""

    key_score: float | None = None
    grades: dict[str, float] = field(default_factory=dict)
    count: int = 1

    @property
    def score(self) -> float:
        return fmean(self.grades.values()) if self.key_score is None else self.key_score

    @property
    def grader_sd(self) -> float | None:
        if self.key_score is not None:
            return 0.0
        if len(self.grades) < 2:
            return None
        mean = self.score
        squares = math.fsum((grade - mean) ** 2 for grade in self.grades.values())
        return math.sqrt(squares / (len(self.grades) - 1))


class Viability(BaseModel):
    status: Status
    reason: str
    respondents: int
    human_mean: float | None
    grader_sd: float | None = Field(description="Absent where the key scored everything.")
    band: tuple[float, float] = Field(description="The viable means, allowing for guessing.")


def band(policy: Policy, choices: int | None) -> tuple[float, float]:
    def edge(open_ended: float) -> float:
        return open_ended + (100 - open_ended) / choices if choices else open_ended

    return edge(policy.min_human_mean), edge(policy.max_human_mean)


def respondents(answers: Sequence[ScoredAnswer]) -> int:
    return sum(answer.count for answer in answers)


def human_mean(answers: Sequence[ScoredAnswer]) -> float | None:
    if not answers:
        return None
    return fmean([answer.score for answer in answers], [answer.count for answer in answers])


def grader_sd(answers: Sequence[ScoredAnswer]) -> float | None:
    if not any(answer.key_score is None and len(answer.grades) > 1 for answer in answers):
        return None
    known = [(sd, answer.count) for answer in answers if (sd := answer.grader_sd) is not None]
    return fmean([sd for sd, _ in known], [count for _, count in known])


def judge(answers: Sequence[ScoredAnswer], policy: Policy, choices: int | None) -> Viability:
    mean, sd, edges = human_mean(answers), grader_sd(answers), band(policy, choices)
    status, reason = _decide(answers, policy, mean, sd, edges)
    return Viability(
        status=status,
        reason=reason,
        respondents=respondents(answers),
        human_mean=mean,
        grader_sd=sd,
        band=edges,
    )


def _decide(
    answers: Sequence[ScoredAnswer],
    policy: Policy,
    mean: float | None,
    sd: float | None,
    edges: tuple[float, float],
) -> tuple[Status, str]:
    people = respondents(answers)
    if mean is None or people < policy.min_respondents:
        answered = counted(people, "person", "people")
        return Status.INSUFFICIENT, f"{answered} answered; it takes {policy.min_respondents}."
    if any(a.key_score is None and len(a.grades) < policy.min_graders for a in answers):
        needed = counted(policy.min_graders, "grade")
        return Status.INSUFFICIENT, f"An answer has fewer than {needed}."
    if sd is not None and _exceeds(sd, policy.max_grader_sd):
        return Status.INCONSISTENT, f"Grader SD is {_past(sd, policy.max_grader_sd)}."
    low, high = edges
    if _exceeds(low, mean):
        return Status.TOO_HARD, f"People scored {_past(mean, low)}."
    if _exceeds(mean, high):
        return Status.TOO_EASY, f"People scored {_past(mean, high)}."
    return Status.VIABLE, f"People scored {mean:.4g}, within {low:.4g} to {high:.4g}."


def _past(value: float, edge: float) -> str:
    """With digits enough to tell the value from the edge."""
    digits = next(d for d in range(4, 18) if f"{value:.{d}g}" != f"{edge:.{d}g}")
    return f"{value:.{digits}g}, {'above' if value > edge else 'below'} {edge:.{digits}g}"


def _exceeds(value: float, edge: float) -> bool:
    """Both edges are inside, however the last bit of a mean was rounded."""
    return value > edge + 1e-9

"""A history is a tally's state after each challenge, with the reason for each move."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from humanpar.protocol.confidence import Tally
from humanpar.protocol.evidence import Row, human_mean, subject_mean
from humanpar.protocol.explanation import explain
from humanpar.protocol.rivals import Verdict


class Update(BaseModel):
    """What one challenge did to a claim."""

    questions: int = Field(description="Evidence rows: a family counts as one question.")
    subject_mean: float | None
    human_mean: float | None
    confidence: float
    log_odds: float
    verdicts: dict[Verdict, float]
    reason: str


def weigh(tally: Tally, prior: float, challenger: str, rows: Sequence[Row]) -> Update:
    """Add a challenge to the tally, and say what it did."""
    before = tally.belief(prior)
    tally.add(challenger, rows)
    after = tally.belief(prior)
    return Update(
        questions=len(rows),
        subject_mean=subject_mean(rows),
        human_mean=human_mean(rows),
        confidence=after.confidence,
        log_odds=after.log_odds,
        verdicts=after.verdicts,
        reason=explain(before, after, rows),
    )

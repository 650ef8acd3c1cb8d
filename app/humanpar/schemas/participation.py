from datetime import datetime
from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from humanpar.protocol.rubrics import Rubric
from humanpar.schemas.common import Id, Input, Language, Name, NextAction, Resource, Score


class Part(StrEnum):
    RESPONDENT = "respondent"
    GRADER = "grader"


class Flag(StrEnum):
    """Something odd about an answer, which is scored as it stands all the same."""

    EMPTY = "empty"
    REFUSAL = "refusal"
    CUT_OFF = "cut_off"
    TOO_LONG = "too_long"


class NewInvitation(Input):
    role: Part
    to: Id = Field(description="The id of a pilot, panel, trial or baseline run.")
    max_people: int | None = Field(None, ge=1, le=1_000_000, description="1 for a single use.")
    simulated: bool = Field(False, description="Those who come are not real people.")


class InvitationView(Resource):
    role: Part
    to: str
    max_people: int | None
    people: int
    simulated: bool
    revoked_at: datetime | None


class IssuedInvitation(InvitationView):
    token: str = Field(description="Give it to those you invite. Shown only now.")


class Terms(BaseModel):
    role: Part
    language: str
    conditions: list[str]
    next_action: NextAction


class Screening(Input):
    identity: Name = Field(description="A platform id or an email address, the same every time.")
    adult: bool
    first_language: Language
    country: Name | None = None
    has_taught: bool = Field(False, description="At high-school level or above. For graders.")
    accepts_terms: Literal[True] = Field(description="No AI, search or books, and no sharing.")


class ParticipantView(Resource):
    role: Part
    screened_out: str | None = Field(description="Why this person cannot take part.")
    token: str | None = Field(description="The same person gets the same token on returning.")


class PlaceView(BaseModel):
    id: str
    image_url: str
    max_answer_length: int
    expires_at: datetime = Field(description="After this, the place may go to someone else.")


class NextPlace(BaseModel):
    place: PlaceView | None
    answered: int
    next_action: NextAction | None


class NewAnswer(Input):
    text: str = Field(max_length=100_000)
    seconds: float | None = Field(None, ge=0, description="From when the image had loaded.")


class BlindAnswer(BaseModel):
    """All that a grader is ever given: no source, no time, no other grade."""

    id: str = Field(description="The ticket, which is this grader's alone.")
    image_url: str
    rubric: Rubric
    answer: str


class NextTicket(BaseModel):
    ticket: BlindAnswer | None
    graded: int
    next_action: NextAction | None


class NewGrade(Input):
    score: Score | None = None
    points: list[Score] | None = Field(None, description="For each criterion of a graded rubric.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.score is None) == (self.points is None):
            raise ValueError("give either score or points")
        return self


class AnswerView(Resource):
    question_id: str
    kind: Literal["human", "subject"]
    respondent: str | None = Field(description="A person's opaque id, or a subject's id.")
    text: str | None
    raw: str | None
    flags: list[Flag]
    score: float | None
    grades: list[float] = Field(description="Empty where the key scored it.")
    count: int = Field(description="Above 1 only for unnamed people in an imported study.")
    simulated: bool

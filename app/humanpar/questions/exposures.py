"""Who has been able to see each question."""

from collections.abc import Collection, Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from humanpar.questions.tables import Exposure, Question
from humanpar.schemas.questions import ExposureKind, Visibility


def record_sending(
    db: Session, question: Question, subject_id: str, recipients: Collection[str]
) -> None:
    for organisation_id in recipients:
        db.add(_exposure(question, ExposureKind.SENT, organisation_id, subject_id))
    if not recipients:
        db.add(_exposure(question, ExposureKind.SENT, None, subject_id))


def record_viewing(db: Session, questions: Iterable[Question], organisation_id: str) -> None:
    secret = [
        question
        for question in questions
        if question.visibility is Visibility.UNDISCLOSED
        and question.organisation_id != organisation_id
    ]
    known = seen_by(db, secret, organisation_id, ExposureKind.VIEWED)
    for question in secret:
        if question.origin_id not in known:
            db.add(_exposure(question, ExposureKind.VIEWED, organisation_id, None))


def seen_by(
    db: Session, questions: Iterable[Question], organisation_id: str, *kinds: ExposureKind
) -> set[str]:
    """The origins of those questions that have reached an organisation, in any version."""
    query = select(Exposure.origin_id).where(
        Exposure.origin_id.in_({question.origin_id for question in questions}),
        Exposure.organisation_id == organisation_id,
        Exposure.kind.in_(kinds),
    )
    return set(db.scalars(query))


def _exposure(
    question: Question, kind: ExposureKind, organisation_id: str | None, subject_id: str | None
) -> Exposure:
    return Exposure(
        question_id=question.id,
        origin_id=question.origin_id,
        kind=kind,
        organisation_id=organisation_id,
        subject_id=subject_id,
    )

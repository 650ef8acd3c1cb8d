"""Answers, which are converted and scored in one way whoever gave them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy.orm import Session

from humanpar.participation.tables import Answer
from humanpar.protocol.answers import final_answer
from humanpar.protocol.keys import score_by_key
from humanpar.protocol.rubrics import Rubric
from humanpar.protocol.viability import ScoredAnswer
from humanpar.schemas.participation import AnswerView, Flag
from humanpar.store.views import view_of
from humanpar.subjects.tables import Run


def scored(
    question_id: str,
    rubric: Rubric,
    raw: str,
    limit: int,
    flags: Iterable[Flag],
    converted: str | None = None,
    **source: Any,
) -> Answer:
    """A long reply should be `converted` before the transaction, which it would hold up."""
    whole = final_answer(raw) if converted is None else converted
    found = [Flag.EMPTY] if not whole else [Flag.TOO_LONG] if len(whole) > limit else []
    return Answer(
        question_id=question_id,
        raw=raw,
        text=whole[:limit],
        flags=[*flags, *found],
        key_score=score_by_key(rubric, whole[:limit]),
        **source,
    )


def view(db: Session, answer: Answer, scored: ScoredAnswer) -> AnswerView:
    subject_id = answer.run_id and db.get_one(Run, answer.run_id).subject_id
    return view_of(
        AnswerView,
        answer,
        kind="subject" if subject_id else "human",
        respondent=subject_id or answer.person_id,
        score=scored.score if scored.grades or scored.key_score is not None else None,
        grades=sorted(scored.grades.values()),
    )

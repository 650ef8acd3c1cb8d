"""The reports on the store's answers, as each caller may have them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.insight import stored
from humanpar.insight.items.graders import report_on_graders
from humanpar.insight.items.questions import report_on_questions
from humanpar.participation.tables import Person
from humanpar.questions import challenges
from humanpar.questions import service as questions
from humanpar.questions.tables import Question
from humanpar.schemas.accounts import Role
from humanpar.schemas.common import Window
from humanpar.schemas.items import (
    GradersListing,
    GradersReport,
    ItemModel,
    QuestionsListing,
    QuestionsReport,
)
from humanpar.store.database import Store
from humanpar.store.lookup import find
from humanpar.store.paging import bad_cursor

T = TypeVar("T")


def on_questions(
    store: Store,
    by: Caller,
    model: ItemModel,
    *,
    challenge_id: str | None = None,
    area: str | None = None,
    flagged: bool = False,
) -> QuestionsReport:
    """The filters choose what is shown. The fit is over all the caller's questions regardless."""
    with store.read() as db:
        wanted = _questions_of(db, challenge_id, by) if challenge_id else None
        own = set(db.scalars(questions.owned_by(by).with_only_columns(Question.id)))
        records = stored.of_questions(db, _open_to(by), with_text=True)
    report = report_on_questions(records, model)
    report.questions = [
        each
        for each in report.questions
        if (wanted is None or each.question_id in wanted)
        and (area is None or each.area.casefold() == area.casefold())
        and (each.flags or not flagged)
    ]
    # An operator who was shown an answer would have viewed the question.
    for flag in (f for each in report.questions if each.question_id not in own for f in each.flags):
        flag.answer = None
    return report


def on_graders(store: Store, *, flagged: bool = False) -> GradersReport:
    with store.read() as db:
        records = stored.of_questions(db, select(Question))
        simulated = set(db.scalars(select(Person.id).where(Person.simulated)))
    report = report_on_graders(records)
    report.simulated |= any(each.grader in simulated for each in report.graders)
    report.graders = [each for each in report.graders if each.flags or not flagged]
    return report


def questions_listing(report: QuestionsReport, window: Window) -> QuestionsListing:
    shown, cursor = _window_onto(report.questions, window, lambda each: each.question_id)
    return QuestionsListing(items=shown, next_cursor=cursor, **dict(report))


def graders_listing(report: GradersReport, window: Window) -> GradersListing:
    shown, cursor = _window_onto(report.graders, window, lambda each: each.grader)
    return GradersListing(items=shown, next_cursor=cursor, **dict(report))


def _open_to(by: Caller) -> Select[Question]:
    """Not `visible_to`: others' disclosed questions would bring subjects' answers with them."""
    return select(Question) if by.has(Role.OPERATOR) else questions.owned_by(by)


def _questions_of(db: Session, challenge_id: str, by: Caller) -> set[str]:
    return {item.question_id for item in find(db, challenges.visible_to(by), challenge_id).items}


def _window_onto(
    rows: Sequence[T], window: Window, id_of: Callable[[T], str]
) -> tuple[list[T], str | None]:
    ids = [None, *map(id_of, rows)]
    if window.cursor not in ids:
        raise bad_cursor()
    start = ids.index(window.cursor)
    end = start + window.limit
    return list(rows[start:end]), ids[end] if end < len(rows) else None

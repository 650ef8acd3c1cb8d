from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, File, Form, Response, UploadFile
from sqlalchemy import select
from sqlalchemy.orm import Session

from humanpar.api.access import Anyone, Challenger, ChallengerOrOperator, creates
from humanpar.api.common import PNG, Paging, png
from humanpar.errors import Invalid
from humanpar.protocol.batches import questions_in_archive
from humanpar.protocol.pages import normalise
from humanpar.protocol.policy import Area
from humanpar.protocol.rubrics import Rubric, parse_rubric_file
from humanpar.questions import service as questions
from humanpar.questions import uploads
from humanpar.questions.tables import Question
from humanpar.questions.views import question_view
from humanpar.schemas.accounts import Role
from humanpar.schemas.common import Id, Listing
from humanpar.schemas.questions import (
    Exposures,
    QuestionDetails,
    QuestionStatus,
    QuestionView,
    Visibility,
)
from humanpar.store.lookup import find
from humanpar.store.paging import listing
from humanpar.workflows import disclosure, reading, whereabouts

T = TypeVar("T")

router = APIRouter(prefix="/questions", tags=["questions"])

Text = Annotated[str | None, Form()]
_RUBRIC = File(description="YAML or JSON, as a file or as text.")


def _read(parse: Callable[[bytes], T], sent: UploadFile | str, field: str) -> T:
    try:
        return parse(sent.encode() if isinstance(sent, str) else sent.file.read())
    except Invalid as error:
        name = None if isinstance(sent, str) else sent.filename
        raise error.at(f"{field} ({name})" if name else field) from error


@router.post("", **creates(QuestionView))
def upload_question(
    call: Challenger,
    image: UploadFile,
    rubric: Annotated[UploadFile | str, _RUBRIC],
    area: Text = None,
    name: Text = None,
    family: Text = None,
    language: Text = None,
) -> Response:
    """The image is the whole question. The area can be in the rubric's file instead."""
    page = _read(normalise, image, "image")
    details = uploads.details_from(
        _read(parse_rubric_file, rubric, "rubric"),
        name=name or uploads.name_from(image.filename),
        area=area,
        family=family,
        language=language,
    )

    def upload(db: Session) -> QuestionView:
        return question_view(questions.upload(db, page, details, call.by), call.by)

    return call.create(upload, details, page.png)


@router.post("/batch", **creates(Listing[QuestionView]))
def upload_zip_of_questions(
    call: Challenger, archive: UploadFile, area: Text = None, language: Text = None
) -> Response:
    """Each image goes with the rubric file of the same stem. One bad file stores nothing."""
    batch = _read(questions_in_archive, archive, "archive")
    defaults = uploads.details_from(None, area=area, language=language)

    def upload(db: Session) -> Listing[QuestionView]:
        uploaded = uploads.upload_batch(db, batch, defaults, call.by)
        return Listing(items=[question_view(q, call.by) for q in uploaded], next_cursor=None)

    archive.file.seek(0)
    return call.create(upload, defaults, archive.file.read())


@router.get("")
def list_questions(
    call: Anyone,
    window: Paging,
    status: QuestionStatus | None = None,
    visibility: Visibility | None = None,
    area: Area | None = None,
    origin_id: Id | None = None,
) -> Listing[QuestionView]:
    """Your own and the disclosed ones. `origin_id` gives every version of one question."""
    wanted = {"status": status, "visibility": visibility, "area": area, "origin_id": origin_id}
    query = questions.visible_to(call.by).filter_by(**{k: v for k, v in wanted.items() if v})
    with call.store.read() as db:
        return listing(db, query, window, partial(question_view, by=call.by))


@router.get("/{question_id}")
def read_question(question_id: str, call: Anyone) -> QuestionView:
    with call.store.read() as db:
        return question_view(find(db, questions.visible_to(call.by), question_id), call.by)


@router.patch("/{question_id}")
def edit_draft(question_id: str, details: QuestionDetails, call: Challenger) -> QuestionView:
    with call.store.begin() as db:
        return question_view(questions.edit(db, question_id, details, call.by), call.by)


@router.post("/{question_id}/versions", **creates(QuestionView))
def upload_version(
    question_id: str,
    call: Challenger,
    image: UploadFile | None = None,
    rubric: Annotated[UploadFile | str | None, _RUBRIC] = None,
    area: Text = None,
    family: Text = None,
) -> Response:
    """Whatever is left out carries over. The new version needs a pilot of its own."""
    page = _read(normalise, image, "image") if image else None
    rubric_file = _read(parse_rubric_file, rubric, "rubric") if rubric else None
    details = uploads.details_from(rubric_file, area=area, family=family)

    def upload(db: Session) -> QuestionView:
        version = questions.add_version(db, question_id, page, details, call.by)
        return question_view(version, call.by)

    return call.create(upload, details, page.png if page else b"")


@router.get("/{question_id}/image", **PNG)
def read_image(question_id: str, call: Anyone) -> Response:
    """The bytes that people and subjects get. An operator's look is recorded as an exposure."""
    with call.store.begin() as db:
        return png(questions.png_of(db, reading.look_at(db, question_id, call.by).id))


@router.get("/{question_id}/rubric")
def read_rubric(question_id: str, call: Anyone) -> Rubric:
    """An operator's look is recorded as an exposure."""
    with call.store.begin() as db:
        return questions.rubric_of(db, reading.look_at(db, question_id, call.by).id)


@router.get("/{question_id}/exposures")
def list_exposures(question_id: str, call: ChallengerOrOperator, window: Paging) -> Exposures:
    """Everywhere that any version of the question has gone."""
    theirs = select(Question) if call.by.has(Role.OPERATOR) else questions.owned_by(call.by)
    with call.store.read() as db:
        return whereabouts.of(db, find(db, theirs, question_id), window)


@router.post("/{question_id}/disclosure")
def disclose_question(question_id: str, call: Challenger) -> QuestionView:
    """For good: it joins the baseline, and can never be evidence again."""
    with call.store.begin() as db:
        return question_view(disclosure.disclose_question(db, question_id, call.by), call.by)

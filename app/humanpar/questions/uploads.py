"""From uploaded files to questions."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from sqlalchemy.orm import Session

from humanpar.accounts import policies
from humanpar.accounts.caller import Caller
from humanpar.errors import Invalid
from humanpar.files.documents import validated
from humanpar.protocol.batches import QuestionFiles
from humanpar.protocol.rubrics import RubricFile
from humanpar.questions import service as questions
from humanpar.questions.tables import Question
from humanpar.schemas.questions import QuestionDetails

_LONGEST_NAME = 200


def details_from(rubric_file: RubricFile | None, **fields: str | None) -> QuestionDetails:
    """What a rubric file says, overridden by any fields that were filled in."""
    said = {} if rubric_file is None else vars(rubric_file)
    given = [pair for source in (said, fields) for pair in source.items() if pair[1]]
    return validated(QuestionDetails, dict(given))


def name_from(file_name: str | None) -> str:
    stem = PureWindowsPath(file_name or "").stem
    return "".join(filter(str.isprintable, stem)).strip()[:_LONGEST_NAME]


def upload_batch(
    db: Session, batch: Sequence[QuestionFiles], defaults: QuestionDetails, by: Caller
) -> list[Question]:
    areas, uploaded = policies.current(db).areas, []
    for files in batch:
        said = files.rubric_file
        by_folder = files.folder if files.folder.lower() in areas else None
        try:
            details = details_from(
                said,
                name=name_from(files.path),
                area=said.area or by_folder or defaults.area,
                language=said.language or defaults.language,
            )
            uploaded.append(questions.upload(db, files.page, details, by))
        except Invalid as error:
            raise error.at(files.path) from error
    return uploaded

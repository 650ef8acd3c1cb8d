"""From a study folder to a checked Study."""

from pathlib import Path

from humanpar.errors import Invalid
from humanpar.studies.questions import read_questions
from humanpar.studies.scores import read_scores
from humanpar.studies.settings import Settings, read_settings
from humanpar.studies.study import Study

_TABLE_SUFFIXES = (".csv", ".tsv")
# Found too, so that the table reader can say what to do with them.
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")


def read_study(folder: Path) -> Study:
    files = _files_in(folder)
    settings_file = _find(files, "study", (".yaml", ".yml"))
    settings, warnings = read_settings(settings_file) if settings_file else (Settings(), [])
    questions_file, scores_file = (_table(folder, files, stem) for stem in ("questions", "scores"))
    questions, question_warnings = read_questions(questions_file, settings.policy)
    scores = read_scores(scores_file, questions)
    return Study(
        name=settings.name or folder.resolve().name,
        prior=settings.prior,
        policy=settings.policy,
        simulated=settings.simulated,
        questions=scores.questions,
        subjects=scores.subjects,
        warnings=(*warnings, *question_warnings, *scores.warnings),
    )


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise Invalid(
            f"{folder} cannot be read as a study folder: {error.strerror}.",
            "Give the folder that holds questions.csv and scores.csv.",
        ) from error


def _table(folder: Path, files: list[Path], stem: str) -> Path:
    path = _find(files, stem, _TABLE_SUFFIXES) or _find(files, stem, _WORKBOOK_SUFFIXES)
    if path is None:
        raise Invalid(
            f"{folder / stem}.csv is missing.",
            "A study folder holds questions.csv and scores.csv: add it, or check the path.",
        )
    return path


def _find(files: list[Path], stem: str, suffixes: tuple[str, ...]) -> Path | None:
    found = [
        path for path in files if path.stem.lower() == stem and path.suffix.lower() in suffixes
    ]
    if len(found) > 1:
        raise Invalid(f"Both {found[0]} and {found[1]} are there.", "Keep only the one to be read.")
    return found[0] if found else None

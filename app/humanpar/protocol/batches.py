"""Many questions in one ZIP: each an image, with a rubric file of the same stem beside it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TypeVar

from humanpar.errors import Invalid
from humanpar.files.archives import read_archive
from humanpar.protocol.pages import Page, normalise
from humanpar.protocol.rubrics import RubricFile, parse_rubric_file

T = TypeVar("T")

_RUBRIC_SUFFIXES = (".yaml", ".yml", ".json")
_NOTE_SUFFIXES = (".txt", ".md", ".rst")
_NOTE = re.compile(r"(?:readme|licen[cs]e|copying|notice|authors|changelog)(?:-[\w-]+)?")
_PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class QuestionFiles:
    name: str
    path: str
    folder: str
    page: Page
    rubric_file: RubricFile


def questions_in_archive(content: bytes) -> list[QuestionFiles]:
    return questions_among(read_archive(content))


def questions_among(files: Mapping[str, bytes]) -> list[QuestionFiles]:
    questions = []
    problems: list[Invalid] = []
    for paths in _by_stem(path for path in files if not _is_note(path)):
        if question := _question(paths, files, problems):
            questions.append(question)
    if problems:
        raise _gathered(problems)
    if not questions:
        raise Invalid(
            "It holds no questions.",
            "Add images with rubrics, such as q1.png and q1.yaml.",
        )
    return questions


def _is_note(path: str) -> bool:
    file = PurePosixPath(path.casefold())
    return file.suffix in _NOTE_SUFFIXES or bool(_NOTE.fullmatch(file.name))


def _by_stem(paths: Iterable[str]) -> list[list[str]]:
    groups = defaultdict(list)
    for path in sorted(paths):
        file = PurePosixPath(path.casefold())
        groups[*file.parent.parts, file.stem].append(path)
    return [groups[stem] for stem in sorted(groups, key=lambda parts: list(map(_natural, parts)))]


def _natural(name: str) -> list[tuple[int, str]]:
    """Puts q2 before q10."""
    runs = enumerate(re.split(r"([0-9]+)", name))
    return [(len(run.lstrip("0")), run.lstrip("0")) if odd % 2 else (0, run) for odd, run in runs]


def _question(
    paths: list[str], files: Mapping[str, bytes], problems: list[Invalid]
) -> QuestionFiles | None:
    rubrics = [path for path in paths if path.casefold().endswith(_RUBRIC_SUFFIXES)]
    images = [path for path in paths if path not in rubrics]
    if len(images) != 1 or len(rubrics) != 1:
        problems.append(_unpaired(images, rubrics))
        return None
    page = _attempt(normalise, images[0], files, problems)
    rubric_file = _attempt(parse_rubric_file, rubrics[0], files, problems)
    if page is None or rubric_file is None:
        return None
    image = PurePosixPath(images[0])
    return QuestionFiles(image.stem, images[0], image.parent.name, page, rubric_file)


def _attempt(
    read: Callable[[bytes], T], path: str, files: Mapping[str, bytes], problems: list[Invalid]
) -> T | None:
    try:
        return read(files[path])
    except Invalid as error:
        problems.append(error.at(path))
        return None


def _unpaired(images: list[str], rubrics: list[str]) -> Invalid:
    if len(images) > 1 or len(rubrics) > 1:
        rivals = " and ".join(images if len(images) > 1 else rubrics)
        return Invalid(f"{rivals} have the same stem.", "Keep one image and one rubric to a stem.")
    if images:
        remedy = "Give each image a .yaml, .yml or .json of the same stem, in the same folder."
        return Invalid(f"{images[0]} has no rubric.", remedy)
    remedy = "Give each rubric an image of the same stem, in the same folder."
    return Invalid(f"{rubrics[0]} has no image.", remedy)


def _gathered(problems: list[Invalid]) -> Invalid:
    shown = problems[:_PROBLEMS_SHOWN]
    causes = [problem.cause for problem in shown]
    if len(problems) > len(shown):
        causes.append(f"And {len(problems) - len(shown)} more, {len(problems)} problems in all.")
    return Invalid(" ".join(causes), " ".join(dict.fromkeys(problem.remedy for problem in shown)))

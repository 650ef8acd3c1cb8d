"""A study's questions, as an export might name them, and the rubrics that score them."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from humanpar.files.cells import folded
from humanpar.files.folders import Folder
from humanpar.studies.questions import read_questions
from humanpar.studies.reading import questions_file, settings_in
from humanpar.studies.rubrics import Rubrics

_IMAGE = re.compile(
    r"""(?<![^/\\"'<>=])[^/\\"'<>=]{1,200}?\.(?:png|jpe?g|webp|gif|tiff?|bmp|heic)\b""",
    re.IGNORECASE,
)
# As in "q7. How many?" or "[q7] How many?", but not "Q7.2".
_LEADING_ID = re.compile(r"[\[(]([^\])]+)[\])]|(\S+?)(?:[.:)]| -)\s")
_LONGEST_SEARCHED = 5000


class Questions:
    def __init__(self, folder: Folder) -> None:
        self.policy = settings_in(folder)[0].policy
        file = questions_file(folder)
        questions, _ = read_questions(file, folder, self.policy)
        self.choices = {question.id: question.choices for question in questions}
        self.rubrics = Rubrics(folder, file)
        self._rows = self.rubrics.rows
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_image: dict[str, set[str]] = defaultdict(set)
        for name, row in self._rows.items():
            self._by_id[folded(name)].add(name)
            if image := row.text("image"):
                self._by_image[folded(_path(image).name)].add(name)
        self.shown_in = lru_cache(100_000)(self._shown_in)

    def __contains__(self, name: str) -> bool:
        return name in self._rows

    def ids(self) -> list[str]:
        return list(self._rows)

    def named(self, text: str) -> str | None:
        """Capitals are overlooked only where that leaves one question."""
        return text if text in self._rows else _only(self._by_id.get(folded(text)))

    def titled(self, title: str) -> str | None:
        found = _LEADING_ID.match(title)
        return (found and self.named(found[1] or found[2])) or self.shown_in(title)

    def _shown_in(self, text: str) -> str | None:
        """By its id, or by its image's name within a path, an address or some HTML."""
        if name := self.named(text):
            return name
        found: set[str] = set()
        for image in _IMAGE.findall(unquote(text[:_LONGEST_SEARCHED])):
            by_stem = self._by_id.get(folded(_path(image).stem), ())
            found.update(self._by_image.get(folded(image)) or by_stem)
        return _only(found)


def _path(text: str) -> PurePosixPath:
    return PurePosixPath(text.replace("\\", "/"))


def _only(names: set[str] | None) -> str | None:
    return next(iter(names)) if names and len(names) == 1 else None

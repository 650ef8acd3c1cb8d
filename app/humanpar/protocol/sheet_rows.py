"""A sheet of keys: which tables are one, and which page each of its rows is about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from posixpath import normpath
from string import ascii_lowercase

from humanpar.errors import Invalid, TooLarge
from humanpar.files.archives import parts_of
from humanpar.files.pdfs import MAX_PAGES
from humanpar.files.tables import Record, Table, quoted
from humanpar.protocol.rubrics import Rubric, TextRubric
from humanpar.protocol.sheets import RUBRIC_COLUMNS, rubric_in

MAX_SHEET_BYTES = 20_000_000

_KEYS = ("key", "criteria")
_NAMING = ("name", "question", "id")
_POINTING = ("image", "page", *_NAMING)
_COLUMNS = (*_POINTING, "area", "family", "language", *RUBRIC_COLUMNS)
_OTHER_NAMES = {
    "image": ("file", "filename", "file name", "image file", "picture", "stimulus"),
    "key": ("answer", "answers", "answer key", "correct", "correct answer"),
    "page": ("page number", "slide"),
    "unit": ("units",),
    **{letter: (f"option {letter}", f"choice {letter}") for letter in ascii_lowercase},
}
_ALIASES = {
    name.replace(" ", space): column
    for column, names in _OTHER_NAMES.items()
    for name in names
    for space in " _"
}


@dataclass(frozen=True)
class Row:
    sheet: str
    record: Record
    image: str
    page: int | None
    name: str | None
    rubric: Rubric | None


def open_sheet(path: str, content: bytes) -> Table:
    if len(content) > MAX_SHEET_BYTES:
        cause = f"It is larger than {MAX_SHEET_BYTES // 10**6} MB."
        raise TooLarge(cause, "Save the keys alone, as CSV.").at(path)
    table = Table(path, content, (), _COLUMNS, aliases=_ALIASES, likely=_KEYS)
    for columns in (_KEYS, _POINTING):
        if table.columns.keys().isdisjoint(columns):
            raise Invalid(
                f"It has no column {columns[0]!r} or {columns[1]!r}.",
                "Start it with a row that names the columns, such as image and key.",
            ).at(path)
    return table


def row_in(sheet: str, record: Record, images: "Images") -> Row:
    page = record.whole("page", 1, MAX_PAGES)
    image = images.named_in(record, PurePosixPath(sheet), page)
    return Row(sheet, record, image, page, record.text("name") or _id_in(record), rubric_in(record))


def _id_in(record: Record) -> str | None:
    """A question's wording must not become its name, which an operator sees unrecorded."""
    return next((text for text in map(record.text, _NAMING[1:]) if _is_an_id(text)), None)


def _is_an_id(text: str) -> bool:
    return text.isascii() and text.translate(dict.fromkeys(b"-_./")).isalnum()


def cautions(rows: list[Row]) -> Iterator[str]:
    worded = [row for row in rows if (q := row.record.text("question")) and not _is_an_id(q)]
    if worded:
        yield (
            f"The question column is not used in {_some(worded)}, since it is not an id. "
            "A question's words must be in its image, and its name may go in a column 'name'."
        )
    unlisted = [
        row
        for row in rows
        if row.record.text("choices") and row.rubric and row.rubric.kind in ("number", "text")
    ]
    if unlisted:
        graders = any(isinstance(row.rubric, TextRubric) for row in unlisted)
        yield (
            f"There are choices but no options in {_some(unlisted)}, so guessing is not allowed "
            f"for{', and wrong answers go to graders' if graders else ''}. List the options."
        )


def _some(rows: list[Row]) -> str:
    more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    return f"row {rows[0].record.line}{more}"


class Images:
    """Finds a file by what a cell calls it, with or without its folders, suffix or capitals."""

    def __init__(self, paths: Iterable[str], pdfs: Iterable[str]) -> None:
        self._paths, self._pdfs = set(paths), list(pdfs)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._paths):
            file = PurePosixPath(_folded(path))
            for name in {file.name, file.stem}:
                self._by_name[name].append(path)

    def named_in(self, record: Record, sheet: PurePosixPath, page: int | None) -> str:
        if written := record.text("image"):
            found = self._called(written, sheet.parent)
        elif self._pdfs and page is not None:
            written, found = "", self._called(f"{sheet.stem}.pdf", sheet.parent)
            found = found or _nearest(self._pdfs, sheet.parent)
        elif names := list(filter(None, map(record.text, _NAMING))):
            written = next((name for name in names if self._called(name, sheet.parent)), names[0])
            found = self._called(written, sheet.parent)
        else:
            raise record.invalid("It names no image.", "Give its file in a column 'image'.")
        if len(found) == 1:
            return found[0]
        if found:
            raise record.invalid(
                f"It could be about {found[0]} or {found[1]}.",
                "Give the file's whole path in a column 'image'.",
            )
        raise record.invalid(
            f"There is no image {quoted(written)}.",
            "Add the file, or give its name in a column 'image', or a PDF's page in 'page'.",
        )

    def _called(self, written: str, folder: PurePosixPath) -> list[str]:
        exact = normpath("/".join([*folder.parts, *parts_of(written)]))
        if exact in self._paths:
            return [exact]
        *folders, name = [part for part in parts_of(_folded(written)) if part != ".."] or [""]
        named = self._by_name.get(name, [])
        place = PurePosixPath(_folded(exact)).parent
        if there := [path for path in named if PurePosixPath(_folded(path)).parent == place]:
            return there
        return _nearest([path for path in named if _may_be_in(folders, path, folder)], folder)


def _may_be_in(folders: list[str], path: str, sheet_folder: PurePosixPath) -> bool:
    """A cell may give more folders than were uploaded, or fewer, but not others."""
    actual = PurePosixPath(path).parent
    if actual == sheet_folder:
        return True
    pairs = zip(reversed(folders), reversed(actual.parts), strict=False)
    return all(written == _folded(part) for written, part in pairs)


def _nearest(paths: list[str], folder: PurePosixPath) -> list[str]:
    return [path for path in paths if PurePosixPath(path).is_relative_to(folder)] or paths


def _folded(path: str) -> str:
    """macOS puts a narrow space in a screenshot's name, where people type an ordinary one."""
    return " ".join(path.casefold().split())

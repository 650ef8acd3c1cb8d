"""The one reader of tables, however a spreadsheet, a script or a person saved them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from humanpar.errors import Invalid
from humanpar.files.text import decode

_DELIMITERS = ",;\t|"
_LINES_BEFORE_HEADER = 50
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Marks that joined files, web pages and old editors leave behind, and that nobody can see.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


def quoted(text: str) -> str:
    """A cell as a message may show it: short, and with its control characters spelt out."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


@dataclass(slots=True)
class Record:
    """One row. Its cells stay text until a caller asks for a number."""

    table: "Table"
    line: int
    cells: list[str]

    def text(self, column: str) -> str:
        """The cell without stray spaces. An absent cell or column is empty."""
        index = self.table.columns.get(column)
        return self.cells[index].strip() if index is not None and index < len(self.cells) else ""

    def filled(self, column: str) -> str:
        if text := self.text(column):
            return text
        raise self.invalid(f"The {column} is empty.", "Fill it in, or delete the row.")

    def word(self, column: str, words: Sequence[str], default: str | None = None) -> str:
        """One of the lower-case `words`, in whatever case it was written."""
        text = self.text(column)
        word = text.lower() or default
        if word is None or word not in words:
            cause = f"There is no {column} {quoted(text)}." if text else f"The {column} is empty."
            raise self.invalid(cause, f"Use one of: {', '.join(words)}.")
        return word

    def points(self, column: str) -> float | None:
        """A number on a scale where `85%` is 85. An empty cell is None."""
        text = self.text(column)
        if not text:
            return None
        # Where commas also separate the cells, nothing shows that they are decimal marks.
        doubtful = "," if self.table.delimiter == "," else ""
        return self._number(column, text.removesuffix("%").rstrip(), doubtful)

    def whole(self, column: str, least: int, most: int) -> int | None:
        text = self.text(column)
        if not text:
            return None
        number = self._number(column, text, doubtful=".,")
        if not (least <= number <= most and number.is_integer()):
            raise self.invalid(
                f"The {column} column has {quoted(text)}.",
                f"Give a whole number from {least} to {most:,}, or leave the cell empty.",
            )
        return int(number)

    def invalid(self, cause: str, remedy: str) -> Invalid:
        return Invalid(cause, remedy).at(f"{self.table.name}, row {self.line}")

    def _number(self, column: str, text: str, doubtful: str) -> float:
        if len(text) > 60 or not _NUMBER.fullmatch(text):
            raise self.invalid(
                f"The {column} column has {quoted(self.text(column))}, which is not a number.",
                "Write it in digits, or leave the cell empty.",
            )
        if (grouped := _THOUSANDS.fullmatch(text)) and grouped[1] in doubtful:
            raise self.invalid(
                f"The {column} column has {quoted(text)}, which could be thousands or a decimal.",
                "Write it with no thousands separator and no spare decimal places.",
            )
        return float(text.replace(",", "."))


class Table:
    """The rows under the first line that names all the `required` columns, given in lower case.

    A row's number is that of the line it starts on, counted from the top of the file.
    """

    def __init__(
        self, name: str, content: bytes, required: Sequence[str], optional: Sequence[str] = ()
    ) -> None:
        self.name = name
        try:
            self._text = _text_of(content)
            self._header = _find_header(self._text, required)
        except Invalid as error:
            raise error.at(name) from error
        self.delimiter = self._header.delimiter
        self._check_header(required, optional)
        names = self._header.names
        self.columns = {c: names.index(c) for c in (*required, *optional) if c in names}
        self.warnings = list(self._near_misses(optional))

    def __iter__(self) -> Iterator[Record]:
        names = self._header.names
        for record in islice(self._records(), 1, None):
            cells = record.cells
            if not "".join(cells).strip():
                continue
            # Files that were joined end to end repeat their header.
            if cells[0].strip().lower() == names[0] and _names(cells) == names:
                continue
            if len(cells) > len(names) and "".join(cells[len(names) :]).strip():
                raise record.invalid(
                    f"It has {len(cells)} cells, but the header has {len(names)}.",
                    f"Put double quotes around any cell that holds {self.delimiter!r}.",
                )
            yield record

    def _records(self) -> Iterator[Record]:
        lines = islice(io.StringIO(self._text), self._header.line - 1, None)
        # Unless it is strict, a quote that is never closed swallows the rest of the file.
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        line = self._header.line
        try:
            for cells in reader:
                yield Record(self, line, cells)
                line = self._header.line + reader.line_num
        except csv.Error as error:
            raise Record(self, line, []).invalid(
                "A cell opens a double quote that does not close at its end, or is over "
                f"{csv.field_size_limit():,} characters long.",
                'Close the quote, and write any quote inside the cell twice ("").',
            ) from error

    def _check_header(self, required: Sequence[str], optional: Sequence[str]) -> None:
        names, header = self._header.names, Record(self, self._header.line, [])
        if missing := [column for column in required if column not in names]:
            raise header.invalid(
                f"The header has no column {' or '.join(map(repr, missing))}.",
                f"Name the columns {', '.join(required)}.",
            )
        for column in (*required, *optional):
            if names.count(column) > 1:
                raise header.invalid(f"Two columns are named {column!r}.", "Rename or delete one.")

    def _near_misses(self, optional: Sequence[str]) -> Iterator[str]:
        unknown = [name for name in self._header.names if name not in self.columns]
        for column in optional:
            if column not in self.columns:
                for name in get_close_matches(column, unknown, n=1, cutoff=0.8):
                    yield (
                        f"{self.name}: The column {quoted(name)} is ignored. "
                        f"Rename it if it means {column!r}."
                    )


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]


def _text_of(content: bytes) -> str:
    if content.startswith(_WORKBOOK_MARKS):
        raise Invalid("It is a workbook or an archive, not text.", "Save the sheet as CSV.")
    text = _INVISIBLE.sub("", decode(content)).replace("\r\n", "\n").replace("\r", "\n")
    # Ids that look alike must match, however their accents and spaces were saved.
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def _find_header(text: str, required: Sequence[str]) -> _Header:
    """The earliest of the lines that name the most required columns."""
    lines = list(islice(io.StringIO(text), _LINES_BEFORE_HEADER + 1))
    candidates = [
        _Header(index + 1, delimiter, _first_names(lines[index:], delimiter))
        for index in range(len(lines))
        for delimiter in _DELIMITERS
    ]
    wanted = set(required)
    best = max(candidates, key=lambda header: len(wanted & set(header.names)), default=None)
    if best is None or wanted.isdisjoint(best.names):
        raise Invalid(
            "It has no header row." if text.strip() else "It is empty.",
            f"Start it with a row that names the columns {', '.join(required)}.",
        )
    return best


def _first_names(lines: Sequence[str], delimiter: str) -> list[str]:
    try:
        return _names(next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True)))
    except csv.Error:
        return []


def _names(cells: Sequence[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]

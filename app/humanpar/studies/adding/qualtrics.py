"""Qualtrics: field ids, then question texts, then (since 2017) a row of import ids."""

import re
from collections.abc import Iterator
from itertools import islice

from humanpar.files.tables import Record, quoted
from humanpar.schemas.studies import Source, Use
from humanpar.studies.adding.exports import Column, Export, columns_of, squeezed

_IMPORT_ID = ('{"ImportId"', "{'ImportId'")
_LEGACY_FIELDS = 10
_NEVER_PROSE = ("responseid", "finished", "progress", "v1", "v10")
_VALUE = re.compile(r"R_|FS_|\{|(\d+|true|false)$", re.IGNORECASE)
# A numbered status is a sum of flags.
_PREVIEW, _TEST, _SPAM = 1, 2, 8
_OWN_FIELDS = frozenset(
    """startdate enddate status progress durationinseconds finished recordeddate responseid
    responseset name externalreference externaldatareference distributionchannel userlanguage
    """.split()  # noqa: SIM905
)


def is_qualtrics(names: set[str]) -> bool:
    return {"responseid", "finished"} <= names or {"v1", "v2", "v7", "v10"} <= names


class Qualtrics(Export):
    source = Source.QUALTRICS
    # The second is its mark for a question that was seen and not answered.
    blanks = ("", "-99")

    def rows(self) -> Iterator[Record]:
        """Files that were joined end to end repeat all of their header rows."""
        for row in self.table:
            if not row.at(0).startswith(_IMPORT_ID) and row.cells != self._titles:
                yield row

    def why_not(self, row: Record) -> str | None:
        status = self.cell(row, "status").casefold()
        flags = int(status) if status.isdecimal() and len(status) < 5 else 0
        # Labels come in the survey's language, but the channel never does.
        words = f"{status} {self.cell(row, 'distributionchannel').casefold()}"
        if flags & (_PREVIEW | _TEST) or "preview" in words or "test" in words:
            return "a preview or a test"
        if flags & _SPAM or "spam" in words:
            return "marked as spam"
        return None if self._is_finished(row) else "unfinished"

    def likely(self, use: Use) -> list[Column]:
        if use is Use.ANSWERS:
            return [c for c in self.columns if squeezed(c.label) not in _OWN_FIELDS]
        return self.named("responseid") if use is Use.RESPONDENT else []

    def checked(self) -> list[Column]:
        return self.named("status", "finished", "progress", "distributionchannel")

    def has_codes(self, row: Record) -> bool:
        # The legacy form has these digits even where its choices are text.
        return not self._is_legacy and self.cell(row, "finished").isdecimal()

    def _is_finished(self, row: Record) -> bool:
        finished, progress = self.cell(row, "finished"), self.cell(row, "progress")
        if finished.casefold() in ("1", "true", "0", "false"):
            return finished.casefold() in ("1", "true")
        if progress.isdecimal():
            return progress == "100"
        raise row.invalid(
            f"Finished is {quoted(finished)}, which is neither true nor false.",
            "Export the responses again, with numeric values.",
        )

    def _columns(self) -> list[Column]:
        header, first = self.table.header, next(islice(self.table, 1), None)
        self._is_legacy = squeezed(header[0]) == "v1"
        telling = [i for i, name in enumerate(header) if squeezed(name) in _NEVER_PROSE]
        # People often delete the rows of texts before they share a file.
        has_titles = first is not None and not any(_VALUE.match(first.at(i)) for i in telling)
        self._titles = first.cells if first and has_titles else []
        titles = [cell.strip() for cell in self._titles]
        if self._is_legacy:
            header = [*titles[:_LEGACY_FIELDS], *header[len(titles[:_LEGACY_FIELDS]) :]]
        return columns_of(header, titles)

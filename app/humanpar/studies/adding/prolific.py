"""Prolific's demographic export: who took part, and whose submission stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from humanpar.files.cells import folded, quoted
from humanpar.files.tables import Record
from humanpar.schemas.studies import ColumnView, Source, Use
from humanpar.studies.adding.exports import Column, Export

ADULT = 18
KEPT = ("age", "sex", "language")

_ID = re.compile(r"([0-9a-f]{24})(@email\.prolific\.(com?|ac))?", re.IGNORECASE)
_OF_ITS_OWN = frozenset(
    {"submissionid", "sessionid", "completioncode", "timetaken", "totalapprovals"}
    | {"countryofresidence", "ethnicitysimplified", "studentstatus"}
)
_UNKNOWN = ("", "data expired", "prefer not to say", "not applicable", "n/a")
_STATUSES = {
    "approved": None,
    "partially approved": None,
    "awaiting review": None,
    "returned": "returned on Prolific",
    "rejected": "rejected on Prolific",
    "timed out": "timed out on Prolific",
    "screened out": "screened out on Prolific",
    "active": "unfinished on Prolific",
    "reserved": "unfinished on Prolific",
}


@dataclass(frozen=True)
class Participant:
    why_not: str | None
    details: tuple[str, ...]


def is_prolific(names: set[str]) -> bool:
    return {"participantid", "status"} <= names and not _OF_ITS_OWN.isdisjoint(names)


def prolific_id(text: str) -> str | None:
    """People who are asked for their id often paste their Prolific address."""
    found = _ID.fullmatch(text)
    return found[1].lower() if found else None


class Prolific(Export):
    source = Source.PROLIFIC

    def participants(self, language: str | None) -> Iterator[tuple[str, Participant]]:
        for row in self.table:
            details = [self._detail(row, name) for name in KEPT]
            given = self.cell(row, "participantid")
            why_not = self._status(row) or self._unfit(details, language)
            yield prolific_id(given) or given, Participant(why_not, tuple(details))

    def views(self) -> list[ColumnView]:
        return [ColumnView(column=column.label, use=self._use(column)) for column in self.columns]

    def _use(self, column: Column) -> Use:
        uses = {
            Use.RESPONDENT: self.named("participantid"),
            Use.CHECKED: self.named("status"),
            Use.KEPT: self.named(*KEPT, "firstlanguage"),
        }
        otherwise = Use.DROPPED if self.is_personal(column) else Use.IGNORED
        return next((use for use, columns in uses.items() if column in columns), otherwise)

    def _detail(self, row: Record, name: str) -> str:
        text = (name == "language" and self.cell(row, "firstlanguage")) or self.cell(row, name)
        return "" if _words(text) in _UNKNOWN else text

    def _status(self, row: Record) -> str | None:
        status = self.cell(row, "status")
        if _words(status) not in _STATUSES:
            raise row.invalid(
                f"The status {quoted(status)} is not one of Prolific's.",
                "Make it APPROVED to keep the person, or RETURNED to leave them out.",
            )
        revoked = any(_words(cell) == "consent revoked" for cell in row.cells)
        return _STATUSES[_words(status)] or ("withdrew consent" if revoked else None)

    def _unfit(self, details: list[str], language: str | None) -> str | None:
        age, _, spoken = details
        if age.isdecimal() and len(age) < 4 and int(age) < ADULT:
            return f"under {ADULT}"
        if language and folded(spoken) != folded(language):
            return f"first language not known to be {language}"
        return None


def _words(text: str) -> str:
    return folded(text.replace("_", " ").replace("-", " "))

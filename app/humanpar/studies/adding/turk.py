"""Mechanical Turk's batch files: its own columns, then `Input.*`, then `Answer.*`."""

from dataclasses import replace

from humanpar.files.tables import Record
from humanpar.schemas.studies import Source, Use
from humanpar.studies.adding.exports import Column
from humanpar.studies.adding.packed import Packed


def is_turk(names: set[str]) -> bool:
    return {"hitid", "workerid"} <= names


class MechanicalTurk(Packed):
    source = Source.MECHANICAL_TURK
    blanks = ("", "{}")
    packed, prefix = ("answertaskanswers",), "Answer."

    def why_not(self, row: Record) -> str | None:
        if self.cell(row, "assignmentid") == "ASSIGNMENT_ID_NOT_AVAILABLE":
            return "a preview or a test"
        # A requester rejects by writing a reason in the last column.
        if self.cell(row, "assignmentstatus").casefold() == "rejected" or self.cell(row, "reject"):
            return "rejected"
        return None if self.cell(row, "workerid") else "unfinished"

    def likely(self, use: Use) -> list[Column]:
        if use in (Use.ANSWERS, Use.ANSWER):
            packed = self.named(*self.packed)
            return [column for column in self._starting("answer.") if column not in packed]
        if use is Use.QUESTION:
            return self._starting("input.")
        return self.named("workerid") if use is Use.RESPONDENT else []

    def checked(self) -> list[Column]:
        return self.named("assignmentid", "assignmentstatus", "reject")

    def is_personal(self, column: Column) -> bool:
        return super().is_personal(replace(column, label=column.name))

    def _starting(self, prefix: str) -> list[Column]:
        return [column for column in self.columns if column.label.casefold().startswith(prefix)]

    def _columns(self) -> list[Column]:
        return [
            replace(column, name=column.label.split(".", 1)[1])
            if column.label.casefold().startswith(("answer.", "input."))
            else column
            for column in super()._columns()
        ]

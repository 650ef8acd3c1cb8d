"""jsPsych: a row for each step of the experiment, and often a file for each person."""

import json
from collections.abc import Iterator

from humanpar.files.tables import Record
from humanpar.files.writing import csv_of
from humanpar.schemas.studies import Source, Use
from humanpar.studies.adding.exports import Column
from humanpar.studies.adding.packed import Packed, fields_in, require_few_fields


def is_jspsych(names: set[str]) -> bool:
    return {"trialtype", "trialindex"} <= names


def as_table(steps: list[object]) -> bytes | None:
    """Its JSON, as the CSV that it would have written."""
    rows = [step for step in steps if isinstance(step, dict)]
    header = list({name: None for row in rows for name in row})
    if len(rows) < len(steps) or not {"trial_type", "trial_index"} <= set(header):
        return None
    require_few_fields(len(header), len(rows))
    return csv_of(header, ([_cell(row.get(name, "")) for name in header] for row in rows))


def _cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


class JsPsych(Packed):
    source = Source.JSPSYCH
    shows_skips = False
    blanks = ("", "null")
    packed, prefix = ("response", "responses"), "response."

    def rows(self) -> Iterator[Record]:
        """Where people's files were joined, each one's steps count from the start again."""
        last, self._sitting = -1, 1
        for row in super().rows():
            step = self.cell(row, "trialindex")
            if step.isdecimal() and len(step) < 10:
                self._sitting += int(step) <= last
                last = int(step)
            yield row

    def respondent(self, row: Record) -> str:
        return self._tag + f" {self._sitting}" * (self._sitting > 1)

    def answer(self, cell: str) -> str:
        fields = fields_in(cell)
        return next(iter(fields.values())) if len(fields) == 1 else super().answer(cell)

    def has_codes(self, row: Record) -> bool:
        return "button" in self.cell(row, "trialtype")

    def likely(self, use: Use) -> list[Column]:
        if use is Use.ANSWERS:
            return [column for column in self.columns if column.index >= len(self.table.header)]
        if use is Use.ANSWER:
            # Here `answer` is usually the right one, noted by whoever wrote the experiment.
            return self.named("response", "responses", "buttonpressed")
        if use is Use.RESPONDENT:
            known = [c for c in super().likely(use) if c not in self.named("id", "name")]
            return [*known, *self.named("runid")]
        return self.named("correct") if use is Use.SCORE else super().likely(use)

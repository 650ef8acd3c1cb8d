"""From the rows of exports to people's answers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from humanpar.errors import Invalid
from humanpar.files.tables import Record
from humanpar.schemas.studies import Source
from humanpar.studies.adding.exports import Column, Export, pseudonym
from humanpar.studies.adding.gathering import Gathered, Given, Place
from humanpar.studies.adding.layout import Layout
from humanpar.studies.adding.prolific import Participant, prolific_id
from humanpar.studies.scores import Ungraded

_RIGHT_OR_WRONG = {"true": 100.0, "false": 0.0}
NOT_A_PERSON = "a total or a key, not a person"
_SUMMARY = re.compile(
    r"((sub|grand )?totals?|sum|mean|average|median|(answer )?key|correct( answers?)?):?",
    re.IGNORECASE,
)
_UNFILLED_LINK = "{{%"


class Responses:
    """`participants` is None where Prolific's file was not given."""

    def __init__(
        self, gathered: Gathered, participants: Mapping[str, Participant] | None, ungraded: Ungraded
    ) -> None:
        self.met: set[str] = set()
        self._gathered, self._options = gathered, gathered.options
        self._participants, self._ungraded = participants, ungraded
        self._answered: set[tuple[str, str, str, str]] = set()
        self._blanks: list[tuple[Given, Place]] = []

    def score_blanks(self) -> None:
        """Last of all, since one step may show a question and a later one take its answer."""
        for given, place in self._blanks:
            if (given.question, given.respondent, given.phase, "") in self._answered:
                self._gathered.leave_out("answer", "blank", place.about(given.question))
            else:
                self._keep(given, False, place)

    def read(self, export: Export, layout: Layout) -> None:
        if self._participants is not None and layout.prolific is None:
            raise Invalid(
                "No column holds the ids that are in Prolific's file.",
                "Check that both come from the same study, or leave Prolific's file out.",
            ).at(export.table.name)
        passed_over: set[str] = set()
        for row in export.rows():
            place, who = Place(export.table.name, f"row {row.line}"), self._who(export, layout, row)
            pid = row.at(layout.prolific.index) if layout.prolific else ""
            participant = self._participant(pid)
            why_not = "a preview or a test" if pid.startswith(_UNFILLED_LINK) else None
            why_not = why_not or _not_a_person(export, layout, row)
            if why_not := export.why_not(row) or why_not or participant.why_not:
                # A response may take many rows, and is counted once.
                if export.shows_skips or who.respondent not in passed_over:
                    self._gathered.leave_out("response", why_not, place)
                passed_over.add(who.respondent)
                continue
            who = replace(who, details=participant.details)
            for given, is_scored in self._answers(export, layout, row, who, place):
                self._add(given, is_scored, place)

    def _participant(self, text: str) -> Participant:
        if self._participants is None:
            return Participant(None, ())
        name = prolific_id(text) or text
        self.met.add(name)
        return self._participants.get(name) or Participant("not in Prolific's file", ())

    def _who(self, export: Export, layout: Layout, row: Record) -> Given:
        options, is_plain = self._options, export.source is Source.TABLE
        name = _cell(row, layout.respondent)
        kind, phase = "subject" if options.subject else "human", str(options.phase)
        if is_plain:
            kind = row.word("kind", ("human", "subject"), kind)
            phase = row.word("phase", ("pilot", "panel"), phase)
            if row.text("count") not in ("", "1"):
                raise row.invalid(
                    "It stands for several people, so the file is a table of scores already.",
                    "Put the file in the study's folder as scores.csv.",
                )
        if kind == "subject":
            name, phase = options.subject or name, ""
            if not name:
                raise row.invalid("The subject has no name.", "Give it in a respondent column.")
        elif not name and layout.pairs and is_plain and layout.grader:
            raise row.invalid("Nothing says whose answer is graded.", "Add a respondent column.")
        elif layout.respondent == layout.prolific:
            name = prolific_id(name) or ""  # Everyone who typed "none" would be one person.
        else:
            name = prolific_id(name) or _impersonal(export, layout.respondent, name)
        grader = _impersonal(export, layout.grader, _cell(row, layout.grader))
        name = name or export.respondent(row)
        return Given("", name, kind, grader=grader, phase=phase, is_code=export.has_codes(row))

    def _answers(
        self, export: Export, layout: Layout, row: Record, who: Given, place: Place
    ) -> Iterator[tuple[Given, bool]]:
        here: set[str] = set()
        for column, question in layout.wide.items():
            if cell := export.answer(row.at(column.index)):
                here.add(question)
                if self._options.scored:
                    yield replace(who, question=question, score=_points(row, column, cell)), True
                else:
                    yield replace(who, question=question, answer=cell), False
        if export.shows_skips:
            for question in {q: None for q in layout.wide.values() if q not in here}:
                yield replace(who, question=question), False
        for asked, answered in layout.pairs:
            shown = row.at(asked.index)
            if (named := self._gathered.questions.shown_in(shown)) is None:
                if not here:
                    self._gathered.leave_out("row", "no such question", place.about(shown))
            elif named not in here:
                cell, score = _cell(row, layout.score), None
                if layout.score and cell not in export.blanks:
                    score = _points(row, layout.score, cell, layout.has_shares)
                answer = export.answer(_cell(row, answered))
                yield replace(who, question=named, answer=answer, score=score), score is not None

    def _add(self, given: Given, is_scored: bool, place: Place) -> None:
        if is_scored or given.answer:
            self._keep(self._as_graded(given) if is_scored else given, is_scored, place)
        elif self._options.blank_is_wrong:
            self._blanks.append((given, place))
        else:
            self._gathered.leave_out("answer", "blank", place.about(given.question))

    def _as_graded(self, given: Given) -> Given:
        """A grade goes with the answer that awaits it, though its table may not say whose it is."""
        awaiting = self._ungraded.get((given.question, given.respondent), ())
        if len(awaiting) != 1 or given.kind == "subject":
            return given
        [(kind, phase)] = awaiting
        return replace(given, kind=kind, phase=phase)

    def _keep(self, given: Given, is_scored: bool, place: Place) -> None:
        gathered, where = self._gathered, place.about(given.question)
        grader = given.grader if is_scored else ""
        key = given.question, given.respondent, given.phase, grader
        if given.kind == "human" and key in self._answered:
            gathered.leave_out("answer", "repeated by the same person, whose first is kept", where)
            return
        self._answered.add(key)
        if is_scored:
            gathered.add_scored(given, place)
        else:
            gathered.add_unscored(replace(given, grader=""), place, given.kind == "human")


def _not_a_person(export: Export, layout: Layout, row: Record) -> str | None:
    """A sheet that is kept by hand gains rows of units, keys and totals."""
    if export.source is not Source.TABLE or layout.pairs:
        return None
    name = _cell(row, layout.respondent)
    starts_with_an_answer = any(column.index == 0 for column in layout.wide)
    if _SUMMARY.fullmatch(name or ("" if starts_with_an_answer else row.at(0))):
        return NOT_A_PERSON
    return "no id" if layout.respondent and not name else None


def _impersonal(export: Export, column: Column | None, name: str) -> str:
    is_personal = "@" in name or (column is not None and export.is_personal(column))
    return pseudonym(name.casefold()) if name and is_personal else name


def _cell(row: Record, column: Column | None) -> str:
    return row.at(column.index) if column else ""


def _points(row: Record, column: Column, cell: str, is_share: bool = False) -> float | None:
    if cell.casefold() in _RIGHT_OR_WRONG:
        return _RIGHT_OR_WRONG[cell.casefold()]
    score = row.as_points(column.label[:40], cell)
    most = 1 if is_share else 100
    if score is not None and not 0 <= score <= most:
        raise row.invalid(f"The score {cell} is out of range.", f"Give one from 0 to {most}.")
    return score and round(score * 100 / most, 10)

"""What each column of an export holds. What could be read two ways is left for a person to say."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from itertools import islice

from humanpar.errors import Invalid
from humanpar.files.cells import folded, quoted
from humanpar.schemas.studies import ColumnView, ConversionOptions, Source, Use
from humanpar.studies.adding.exports import Column, Export, squeezed
from humanpar.studies.adding.prolific import prolific_id
from humanpar.studies.adding.questions import Questions
from humanpar.studies.notices import some_of

_SHARE = re.compile(r"true|false|1([.,]0*)?|0([.,]\d*)?", re.IGNORECASE)
_ROWS_JUDGED = 2000
_EXAMPLES, _EXAMPLE_LENGTH = 3, 40


class Layout:
    """`wide` has a column for each question. In a `pair`, one cell says what the other answers."""

    def __init__(
        self,
        export: Export,
        questions: Questions,
        options: ConversionOptions,
        participants: Collection[str],
    ) -> None:
        self.warnings: list[str] = []
        self.found: set[str] = set()
        self._export, self._questions, self._options = export, questions, options
        self._rows = list(islice(export.rows(), _ROWS_JUDGED))
        self._told = {
            column: self._question_id(name, question)
            for name, question in options.columns.items()
            if (column := self._find(name))
        }
        self.prolific = self._prolific_column(participants)
        self.respondent = self._find(options.respondent_column) or self.prolific
        self.respondent = self.respondent or self._likeliest(Use.RESPONDENT)
        self.grader = self._find(options.grader_column) or self._likeliest(Use.GRADER)
        self.score = self._find(options.score_column) or self._likeliest(Use.SCORE)
        self.has_shares = self.score is not None and self._holds_shares(self.score)
        if self.score and _is_correct(self.score) and not (self.has_shares or options.score_column):
            self.score = None  # It holds the right answer.
        self.pairs = self._pairs()
        # With a row for each answer, a plain table's other columns are notes on that answer.
        is_long = bool(self.pairs) and export.source is Source.TABLE
        told = {column: question for column, question in self._told.items() if question}
        self.wide = told if is_long else told | self._wide(set(told.values()))
        if not self.pairs or (options.by_key and all(answer for _, answer in self.pairs)):
            self.score = None

    def views(self) -> list[ColumnView]:
        uses: dict[Column | None, Use] = dict.fromkeys(self._export.checked(), Use.CHECKED)
        uses |= {self.prolific: Use.CHECKED, self.respondent: Use.RESPONDENT}
        uses |= {self.score: Use.SCORE, self.grader: Use.GRADER}
        for question, answer in self.pairs:
            uses |= {question: Use.QUESTION, answer: Use.ANSWER}
        uses |= dict.fromkeys(self.wide, Use.ANSWERS)
        return [self._view(column, uses.get(column)) for column in self._export.columns]

    def _view(self, column: Column, use: Use | None) -> ColumnView:
        use = use or (Use.DROPPED if self._export.is_personal(column) else Use.IGNORED)
        shown = self._values(column) if use not in (Use.DROPPED, Use.RESPONDENT) else []
        return ColumnView(
            column=column.label,
            title=column.title,
            use=use,
            question=self.wide.get(column),
            examples=[value[:_EXAMPLE_LENGTH] for value in shown[:_EXAMPLES]],
        )

    def _values(self, column: Column) -> list[str]:
        return list(dict.fromkeys(filter(None, (row.at(column.index) for row in self._rows))))

    def _holds_shares(self, column: Column) -> bool:
        values = (value for value in self._values(column) if value not in self._export.blanks)
        return _is_correct(column) and all(map(_SHARE.fullmatch, values))

    def _find(self, name: str | None) -> Column | None:
        """Other files of the same conversion may have the column, so its absence is no error."""
        if not name:
            return None
        columns, wanted = self._export.columns, folded(name)
        found = [column for column in columns if folded(column.label) == wanted] or [
            column for column in columns if folded(column.title or "") == wanted
        ]
        if len(found) > 1:
            raise Invalid(
                f"{found[0].label} and {found[1].label} both have the title {quoted(name)}.",
                "Name the column by its header.",
            ).at(self._export.table.name)
        self.found.update([name] if found else [])
        return next(iter(found), None)

    def _question_id(self, column: str, name: str) -> str:
        if question := name and self._questions.named(name):
            return question
        if not name:
            return ""
        near = get_close_matches(name, self._questions.ids(), n=1)
        raise Invalid(
            f"The column {quoted(column)} is mapped to {quoted(name)}, which is no question.",
            f"If it means {quoted(near[0])}, spell it that way."
            if near
            else "Use an id from questions.csv.",
        )

    def _open(self, use: Use) -> list[Column]:
        return [column for column in self._export.likely(use) if column not in self._told]

    def _likeliest(self, use: Use) -> Column | None:
        is_filled = [column for column in self._open(use) if self._values(column)]
        return next((c for c in is_filled if not self._questions.named(c.name)), None)

    def _prolific_column(self, participants: Collection[str]) -> Column | None:
        """Ids of studies and sessions look just like people's."""

        def known(column: Column) -> int:
            return sum(prolific_id(value) in participants for value in self._values(column))

        def is_called_so(column: Column) -> bool:
            name = squeezed(f"{column.label} {column.title or ''}")
            is_other = re.search("studyid|sessionid", name)
            return (
                "prolific" in name and not is_other and any(map(prolific_id, self._values(column)))
            )

        columns = [column for column in self._export.columns if column not in self._told]
        best = max(columns, key=known, default=None) if participants else None
        return best if best and known(best) else next(filter(is_called_so, columns), None)

    def _pairs(self) -> list[tuple[Column, Column | None]]:
        options, shown_in = self._options, self._questions.shown_in
        asked = [c for c in self._open(Use.QUESTION) if any(map(shown_in, self._values(c)))]
        asked = _given_or(self._find(options.question_column), asked)
        answers = _given_or(self._find(options.answer_column), self._open(Use.ANSWER))
        if not asked:
            return []
        if self._export.source is not Source.MECHANICAL_TURK:
            asked, answers = asked[:1], answers[:1]
        if len(asked) == 1 and (len(answers) == 1 or (not answers and self.score)):
            return [(asked[0], next(iter(answers), None))]
        # A task that shows several images numbers its inputs and its answers alike.
        by_number = _grouped(answers, _number_in)
        numbers = [_number_in(column) for column in asked]
        if len(set(numbers)) == len(asked) and all(n and len(by_number[n]) == 1 for n in numbers):
            return [(column, by_number[_number_in(column)][0]) for column in asked]
        self._warn(
            f"{_listed(asked)} could name the question, but no one column is clearly its answer. "
            "Name the question column and the answer column."
        )
        return []

    def _wide(self, taken: set[str]) -> dict[Column, str]:
        """A column that is called by a question's id outranks one whose title mentions it."""
        named, titled = self._questions.named, self._questions.titled
        used = {self.respondent, self.prolific, self.grader, *(c for p in self.pairs for c in p)}
        columns = [column for column in self._open(Use.ANSWERS) if column not in used]
        # Qualtrics calls its own columns Q1, Q2 and so on, so a title comes first.
        ways: list[Callable[[Column], str | None]] = [
            lambda column: titled(column.title or ""),
            lambda column: named(column.name),
            lambda column: titled(column.name),
        ]
        wide: dict[Column, str] = {}
        for way in ways:
            rivals = _grouped(columns, way)
            for question, claimants in rivals.items():
                if question and question not in taken:
                    taken.add(question)
                    wide |= self._sole(question, claimants)
            columns = rivals[None]
        return wide

    def _sole(self, question: str, claimants: list[Column]) -> dict[Column, str]:
        exact = [c for c in claimants if self._questions.named(c.name) == question]
        if len(chosen := exact or claimants) == 1:
            return {chosen[0]: question}
        self._warn(
            f"{_listed(claimants)} could each answer {quoted(question)}, so none is used. "
            "Map the right one."
        )
        return {}

    def _warn(self, warning: str) -> None:
        self.warnings.append(f"{self._export.table.name}: {warning}")


def _is_correct(column: Column) -> bool:
    return column.name.casefold() == "correct"


def _given_or(given: Column | None, otherwise: list[Column]) -> list[Column]:
    return [given] if given else otherwise


def _grouped(
    columns: Iterable[Column], key: Callable[[Column], str | None]
) -> dict[str | None, list[Column]]:
    groups: dict[str | None, list[Column]] = defaultdict(list)
    for column in columns:
        groups[key(column)].append(column)
    return groups


def _number_in(column: Column) -> str | None:
    return next(reversed(re.findall(r"\d+", column.name)), None)


def _listed(columns: list[Column]) -> str:
    return some_of((quoted(column.label) for column in columns), len(columns))

"""A study in the form that the analyses take."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from humanpar.insight.records import Entrant, Item, Records, Response
from humanpar.protocol.viability import Status, judge
from humanpar.studies.evidence import Evidence, Selection, family_of, reference_of
from humanpar.studies.study import Answer, Question, Study


def records_of(study: Study) -> Records:
    viability = {q.id: judge(q.pilot, study.policy, q.choices) for q in study.questions}
    evidence = Selection(study, viability).evidence
    counts_for: dict[str, set[str]] = defaultdict(set)
    for subject, history in evidence.items():
        for question_id in (asked for each in history for asked in each.results):
            counts_for[question_id].add(subject)
    return Records(
        policy=study.policy,
        prior=study.prior,
        items=tuple(
            _item(study, q, viability[q.id].status is Status.VIABLE, counts_for[q.id])
            for q in study.questions
        ),
        subjects=tuple(_entrant(study, name, evidence[name]) for name in study.subjects),
        simulated=study.simulated,
    )


def _item(study: Study, question: Question, viable: bool, counts_for: set[str]) -> Item:
    reference = reference_of(question, study.policy)
    has_panel = reference is not None and reference.is_panel
    return Item(
        id=question.id,
        name=question.id,
        area=question.area,
        challenge=question.challenge,
        challenger=question.challenger,
        family=family_of(question),
        choices=question.choices,
        viable=viable,
        disclosed=True,
        has_panel=has_panel,
        reference=_responses(question.panel if has_panel else question.pilot),
        pilot=_responses(question.pilot) if has_panel else (),
        subjects={name: _responses(said) for name, said in question.subjects.items()},
        counts_for=frozenset(counts_for),
    )


def _responses(answers: Iterable[Answer]) -> tuple[Response, ...]:
    return tuple(Response(a.key_score, a.grades, a.count, a.respondent, a.text) for a in answers)


def _entrant(study: Study, name: str, history: Sequence[Evidence]) -> Entrant:
    caveats = sorted({caveat for each in history for caveat in each.caveats})
    return Entrant(name, name, study.name, tuple(caveats))

from humanpar.errors import NotFound
from humanpar.files.tables import quoted
from humanpar.insight.advice import advise
from humanpar.protocol.viability import judge
from humanpar.schemas.adaptive import Advice
from humanpar.studies.evidence import Selection
from humanpar.studies.notices import some_of
from humanpar.studies.records import records_of
from humanpar.studies.study import Study


def advice_on(study: Study, subject: str, challenger: str | None) -> Advice:
    caveats = records_of(study).subject_named(subject).caveats
    known = dict.fromkeys(question.challenger for question in study.questions)
    if challenger is not None and challenger not in known:
        raise NotFound(
            f"The study has no challenger {quoted(challenger)}.",
            f"Leave it out for a new one, or give {some_of(map(quoted, known), len(known))}.",
        )
    viability = {q.id: judge(q.pilot, study.policy, q.choices) for q in study.questions}
    history = Selection(study, viability).evidence[subject]
    evidence = [(each.challenger, each.challenge, each.rows()) for each in history]
    return advise(subject, study.policy.areas, study.prior, evidence, challenger, caveats)

"""The end of a trial: its deadline, its grading, and one history entry for each subject."""

import secrets
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from humanpar.claims import service as claims
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.participation import queues
from humanpar.participation.queues import Scores
from humanpar.participation.tables import Answer, Queue, QueueState
from humanpar.pilots.tables import Pilot
from humanpar.protocol import viability
from humanpar.protocol.caveats import Caveat
from humanpar.protocol.commitments import canonical, commitment
from humanpar.protocol.evidence import Result, is_fair_reference, rows_of
from humanpar.questions.service import commitments_of
from humanpar.questions.tables import Question
from humanpar.schemas.claims import EntryKind
from humanpar.schemas.subjects import RunState
from humanpar.schemas.trials import TrialState
from humanpar.store.tables import get, now
from humanpar.subjects import runs
from humanpar.subjects.tables import RunQuestion
from humanpar.workflows import eligibility
from humanpar.workflows.tables import CountedResult, LeftOut, Panel, Trial, TrialSubject


def advance(db: Session, trial_id: str) -> None:
    trial = get(db, Trial, trial_id)
    queue = db.get_one(Queue, trial.queue_id)
    if trial.state is TrialState.ANSWERING and _answers_are_in(trial):
        trial.state = TrialState.GRADING
        queues.open_with(db, queue, db.scalars(answers_of(db, trial)).all())
    if trial.state is TrialState.GRADING and queue.state is QueueState.DONE:
        _close(db, trial, queue)


def answers_of(db: Session, trial: Trial) -> Select[Answer]:
    """The subjects' answers, and the reference people's to the same questions."""
    run_ids = [e.run_id for e in trial.subjects if e.run_id and runs.anything_sent(db, e.run_id)]
    asked = select(RunQuestion.question_id).where(RunQuestion.run_id.in_(run_ids))
    if trial.panel_id is None:
        samples = select(Pilot.sample_id).join(Question, Question.pilot_id == Pilot.id)
        samples = samples.where(Question.id.in_(asked))
    else:
        samples = select(Panel.sample_id).where(Panel.id == trial.panel_id)
    by_people = Answer.sample_id.in_(samples) & Answer.question_id.in_(asked)
    return select(Answer).where(Answer.run_id.in_(run_ids) | by_people)


def record_results(
    db: Session,
    trial: Trial,
    entrant: TrialSubject,
    results: Mapping[str, Result],
    answers: Sequence[Answer],
    scores: Scores,
    kind: EntryKind = EntryKind.UPDATE,
) -> None:
    """Add a subject's entry to its history. `results` are those that count, by question id."""
    db.add_all(
        CountedResult(
            claim_id=entrant.claim_id,
            question_id=question_id,
            trial_id=trial.id,
            family=result.family,
            subject_score=result.subject_score,
            human_mean=result.human_mean,
            respondents=result.respondents,
        )
        for question_id, result in results.items()
    )
    entrant.salt = secrets.token_bytes(32)
    questions = [item.question for item in trial.challenge.items if item.question_id in results]
    claims.append_entry(
        db,
        entrant.claim,
        trial.challenge,
        trial_id=trial.id,
        kind=kind,
        rows=rows_of(results.values()),
        caveats=entrant.caveats,
        commitments=_commitments(entrant.salt, questions, answers, scores),
    )


def record_end(db: Session, trial: Trial, state: TrialState) -> None:
    trial.state = state
    ledger.append(db, Event.TRIAL_ENDED, None, trial_id=trial.id, state=state)


def _answers_are_in(trial: Trial) -> bool:
    waiting = [e.run for e in trial.subjects if e.run and e.run.state is not RunState.FINISHED]
    if waiting and (trial.deadline is None or now() < trial.deadline):
        return False
    for run in waiting:
        run.state = RunState.FINISHED
    return True


def _close(db: Session, trial: Trial, queue: Queue) -> None:
    answers, scores = db.scalars(answers_of(db, trial)).all(), Scores(db, queue.id)
    people = [answer for answer in answers if answer.sample_id is not None]
    included = [answer for answer in people if not answer.excluded]
    simulated = queue.simulated or any(answer.simulated for answer in people)
    state = TrialState.NOT_RUN
    for entrant in trial.subjects:
        if entrant.run_id is None or not runs.anything_sent(db, entrant.run_id):
            entrant.claim.requests_reserved -= entrant.requests
            record_results(db, trial, entrant, {}, [], scores, EntryKind.NOT_RUN)
            continue
        state = TrialState.CLOSED
        its_own = [answer for answer in answers if answer.run_id == entrant.run_id]
        subject_scores = {answer.question_id: scores.of(answer).score for answer in its_own}
        if len(included) < len(people):
            unfiltered, _ = _results(db, trial, entrant, subject_scores, scores.by_question(people))
            rows = rows_of(unfiltered.values())
            entrant.with_excluded = claims.what_if(db, entrant.claim, trial.challenge, rows)
        reference = scores.by_question(included)
        results, entrant.left_out = _results(db, trial, entrant, subject_scores, reference)
        found = {
            Caveat.SIMULATED: simulated,
            Caveat.UNANSWERED: results.keys() - subject_scores,
            Caveat.SEAL_WARNING: entrant.run and entrant.run.seal_warning,
        }
        entrant.caveats = [*entrant.caveats, *(caveat for caveat in found if found[caveat])]
        record_results(db, trial, entrant, results, [*its_own, *people], scores)
    record_end(db, trial, state)


def _results(
    db: Session,
    trial: Trial,
    entrant: TrialSubject,
    subject_scores: Mapping[str, float],
    reference: Mapping[str, Sequence[viability.ScoredAnswer]],
) -> tuple[dict[str, Result], dict[str, LeftOut]]:
    families = eligibility.family_keys(db, trial.challenge)
    # Checked again, since another trial may have closed on this family while this one ran.
    counted = eligibility.counted_families(db, entrant.claim, families.values())
    results, left_out = {}, dict(entrant.left_out)
    for question in (i.question for i in trial.challenge.items if i.question_id not in left_out):
        people = reference[question.id]
        mean = viability.human_mean(people)
        if mean is None or not is_fair_reference(mean):
            left_out[question.id] = LeftOut.UNFAIR_REFERENCE
        elif families[question.id] in counted:
            left_out[question.id] = LeftOut.FAMILY_COUNTED
        else:
            score, respondents = subject_scores.get(question.id, 0.0), viability.respondents(people)
            results[question.id] = Result(
                families[question.id], question.area, score, mean, respondents
            )
    return results, left_out


def _commitments(
    salt: bytes, questions: Iterable[Question], answers: Iterable[Answer], scores: Scores
) -> dict[str, object]:
    counted = sorted(map(commitments_of, questions), key=canonical)
    ordered = sorted(answers, key=lambda answer: answer.id)
    said = [
        {"id": a.id, "question_id": a.question_id, "text": a.text, "excluded": a.excluded}
        for a in ordered
    ]
    graded = [
        {"id": a.id, "key_score": a.key_score, "grades": sorted(scores.of(a).grades.values())}
        for a in ordered
    ]
    return {
        "questions": commitment(salt, canonical(counted)),
        "answers": commitment(salt, canonical(said)),
        "grades": commitment(salt, canonical(graded)),
    }

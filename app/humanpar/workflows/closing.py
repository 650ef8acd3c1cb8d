"""The end of a trial: its deadline, its grading, and one history entry for each subject."""

from collections.abc import Mapping, Sequence

from sqlalchemy.orm import Session, defer

from humanpar.claims import entries
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.participation import queues
from humanpar.participation.queues import Scores
from humanpar.participation.tables import Answer, Queue, QueueState
from humanpar.protocol.caveats import Caveat
from humanpar.protocol.evidence import Result, rows_of
from humanpar.schemas.claims import EntryKind
from humanpar.schemas.subjects import RunState
from humanpar.schemas.trials import TrialState
from humanpar.store.tables import get, now
from humanpar.subjects import runs
from humanpar.workflows import results
from humanpar.workflows.tables import Trial, TrialSubject


def advance(db: Session, trial_id: str) -> None:
    trial = get(db, Trial, trial_id)
    queue = db.get_one(Queue, trial.queue_id)
    answers = None
    if trial.state is TrialState.ANSWERING and _answers_are_in(db, trial):
        trial.state, trial.answers_in_at = TrialState.GRADING, now()
        answers = _answers(db, trial)
        queues.open_with(db, queue, answers)
    if trial.state is TrialState.GRADING and queue.state is QueueState.DONE:
        _close(db, trial, queue, answers or _answers(db, trial))


def record_results(
    db: Session,
    trial: Trial,
    entrant: TrialSubject,
    counting: Mapping[str, Result],
    answers: Sequence[Answer],
    scores: Scores,
) -> None:
    results.keep(db, entrant, counting)
    results.add_to_history(db, trial, entrant, answers, scores)


def record_end(db: Session, trial: Trial, state: TrialState) -> None:
    trial.state = state
    ledger.append(db, Event.TRIAL_ENDED, None, trial_id=trial.id, state=state)


def _answers_are_in(db: Session, trial: Trial) -> bool:
    waiting = [e.run for e in trial.subjects if e.run and e.run.state is not RunState.FINISHED]
    if waiting and (trial.deadline is None or now() < trial.deadline):
        return False
    for run in waiting:
        runs.cut_short(db, run)
    return True


def _answers(db: Session, trial: Trial) -> Sequence[Answer]:
    unused = defer(Answer.raw), defer(Answer.reported_model), defer(Answer.flags)
    return db.scalars(results.answers_of(db, trial).options(*unused)).all()


def _close(db: Session, trial: Trial, queue: Queue, answers: Sequence[Answer]) -> None:
    scores = Scores(db, queue.id)
    simulated = queue.simulated or any(a.simulated for a in answers if a.sample_id is not None)
    state = TrialState.NOT_RUN
    for entrant in trial.subjects:
        if entrant.run is None or not runs.anything_sent(db, entrant.run.id):
            entrant.claim.requests_reserved -= entrant.requests
            results.add_to_history(db, trial, entrant, [], scores, kind=EntryKind.NOT_RUN)
            continue
        state = TrialState.CLOSED
        if any(answer.excluded for answer in answers):
            everyone, _ = results.work_out(db, trial, entrant, answers, scores, with_excluded=True)
            rows = rows_of(everyone.values())
            entrant.with_excluded = entries.what_if(db, entrant.claim, trial.challenge, rows)
        counting, entrant.left_out = results.work_out(db, trial, entrant, answers, scores)
        found = {Caveat.SIMULATED: simulated, Caveat.SEAL_WARNING: entrant.run.seal_warning}
        entrant.caveats = [*entrant.caveats, *(caveat for caveat in found if found[caveat])]
        record_results(db, trial, entrant, counting, answers, scores)
    record_end(db, trial, state)

"""The record of a run: what is still to be sent, what has gone, and whether it is paused."""

from collections.abc import Collection, Sequence
from random import SystemRandom

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.errors import WrongState
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.protocol.policy import Policy
from humanpar.questions import exposures
from humanpar.questions.tables import Question
from humanpar.schemas.accounts import Role
from humanpar.schemas.common import NextAction, Progress
from humanpar.schemas.subjects import CanaryMoment, RunState, RunView
from humanpar.store.jobs import Job, enqueue
from humanpar.store.tables import add, get
from humanpar.store.views import view_of
from humanpar.subjects import seals
from humanpar.subjects import service as subjects
from humanpar.subjects.tables import Run, RunQuestion, Subject


def start(
    db: Session,
    subject: Subject,
    questions: Sequence[Question],
    policy: Policy,
    *,
    owner_id: str,
    when_stopped: Job,
) -> Run:
    run = Run(
        subject_id=subject.id,
        owner_id=owner_id,
        when_stopped=when_stopped,
        max_answer_length=policy.max_answer_length,
        state=RunState.RUNNING,
    )
    add(db, run)
    # The challenger's order could hint at areas and families.
    shuffled = SystemRandom().sample(questions, len(questions))
    db.add_all(
        RunQuestion(run_id=run.id, question_id=question.id, position=position)
        for position, question in enumerate(shuffled)
    )
    enqueue(db, Job.RUN_SUBJECT, run.id)
    return run


def add_question(db: Session, run: Run, question_id: str) -> None:
    so_far = db.scalar(select(func.count()).where(RunQuestion.run_id == run.id))
    db.add(RunQuestion(run_id=run.id, question_id=question_id, position=so_far))


def split_off(
    db: Session, run: Run, question_ids: Collection[str], *, owner_id: str, when_stopped: Job
) -> Run:
    """Some of a finished run's questions, as a finished run of their own."""
    part = Run(
        subject_id=run.subject_id,
        owner_id=owner_id,
        when_stopped=when_stopped,
        max_answer_length=run.max_answer_length,
        state=RunState.FINISHED,
        seal_warning=run.seal_warning,
    )
    moving = update(RunQuestion).filter_by(run_id=run.id)
    moving = moving.where(RunQuestion.question_id.in_(question_ids))
    db.execute(moving.values(run_id=add(db, part).id))
    return part


def sent(db: Session, run_id: str) -> list[str]:
    query = select(RunQuestion.question_id).filter_by(run_id=run_id)
    return list(db.scalars(query.where(RunQuestion.sendings > 0)))


def unanswered(db: Session, run_id: str) -> list[str]:
    """Least tried first, so that a question which always fails cannot hold up the others."""
    query = select(RunQuestion.question_id).where(
        RunQuestion.run_id == run_id, ~RunQuestion.answered
    )
    return list(db.scalars(query.order_by(RunQuestion.sendings, RunQuestion.position)))


def anything_sent(db: Session, run_id: str) -> bool:
    gone = select(RunQuestion).where(RunQuestion.run_id == run_id, RunQuestion.sendings > 0)
    return bool(db.scalar(select(gone.exists())))


def holding(db: Session, run: Run, question_ids: Collection[str]) -> dict[str, RunQuestion]:
    """Those of these questions that the run still has."""
    query = select(RunQuestion).where(
        RunQuestion.run_id == run.id, RunQuestion.question_id.in_(question_ids)
    )
    return {each.question_id: each for each in db.scalars(query)}


def record_sendings(db: Session, subject: Subject, going: Collection[RunQuestion]) -> None:
    if not going:
        return
    question_ids = [each.question_id for each in going]
    exposures.record_sendings(db, question_ids, subject.id, subjects.recipients(db, subject))
    for each in going:
        each.sendings += 1


def pause(db: Session, run: Run, reason: str) -> None:
    run.state, run.pause_reason = RunState.PAUSED, reason
    ledger.append(
        db, Event.RUN_PAUSED, None, subject_id=run.subject_id, of=run.owner_id, why=reason
    )
    enqueue(db, run.when_stopped, run.owner_id)


def resume(db: Session, candidates: Sequence[Run], by: Caller) -> None:
    paused = [
        run
        for run in candidates
        if run.state is RunState.PAUSED
        and (
            by.has(Role.OPERATOR) or by.acts_for(get(db, Subject, run.subject_id).lab_id, Role.LAB)
        )
    ]
    if not paused:
        raise WrongState("No run of yours is paused here.", "See next_action for what it awaits.")
    for run in paused:
        run.state, run.pause_reason = RunState.RUNNING, None
        ledger.append(db, Event.RUN_RESUMED, by, subject_id=run.subject_id, of=run.owner_id)
        enqueue(db, Job.RUN_SUBJECT, run.id)


def finish(db: Session, run: Run) -> None:
    run.state, run.pause_reason = RunState.FINISHED, None
    enqueue(db, run.when_stopped, run.owner_id)


def cut_short(db: Session, run: Run) -> None:
    """Otherwise a lab could hide a swap by failing the last canaries until the deadline."""
    run.state, run.pause_reason = RunState.FINISHED, None
    if anything_sent(db, run.id) and CanaryMoment.AFTER not in seals.moments_done(db, run.id):
        seals.warn(db, run, CanaryMoment.AFTER, None)


def take_out(db: Session, run_id: str, question_ids: Collection[str]) -> None:
    """Any that has gone stays on record."""
    unsent = delete(RunQuestion).filter_by(run_id=run_id, sendings=0)
    db.execute(unsent.where(RunQuestion.question_id.in_(question_ids)))


def view(db: Session, run: Run) -> RunView:
    counts = select(func.count().filter(RunQuestion.answered), func.count())
    done, needed = db.execute(counts.where(RunQuestion.run_id == run.id)).one()
    answers = Progress(done=done, needed=needed)
    return view_of(RunView, run, answers=answers, canaries=seals.rounds_of(db, run.id))


def waiting_for(unfinished: Sequence[Run], owner_path: str) -> NextAction:
    for run in unfinished:
        if run.state is RunState.PAUSED:
            action = f"{run.pause_reason} Then resume. A sealed mistake needs a new subject."
            return NextAction(by=Role.LAB, action=action, route=f"POST {owner_path}/resumption")
    return NextAction(by="service", action="Collect the subjects' answers.")

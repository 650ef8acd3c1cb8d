"""Contests and disputes, as each caller may see them."""

from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.participation import queues, samples
from humanpar.schemas.accounts import Role
from humanpar.schemas.common import NextAction, Progress
from humanpar.schemas.corrections import (
    ContestState,
    ContestView,
    DisputeState,
    DisputeView,
    FindingView,
)
from humanpar.store.views import view_of
from humanpar.workflows import contests
from humanpar.workflows.tables import Contest, Dispute


def contest_view(db: Session, contest: Contest, by: Caller) -> ContestView:
    challenge, sample, findings = contest.challenge, contest.sample, contest.findings
    answers = samples.progress(samples.quotas(db, sample.id)) if sample else None
    grades = queues.progress(db, contest.queue) if contest.queue else None
    return view_of(
        ContestView,
        contest,
        challenge=challenge.name,
        challenger_id=challenge.organisation_id,
        exclusions=sample and sample.exclusions,
        answers=answers,
        grades=grades,
        questions=len(contest.question_ids or challenge.items),
        revoked=findings and sum(each.revoked_as is not None for each in findings.values()),
        findings=_findings(contest) if contests.knows_its_questions(contest, by) else None,
        next_action=_next_for_contest(contest, answers, grades),
    )


def dispute_view(db: Session, dispute: Dispute, by: Caller) -> DisputeView:
    grades, review = queues.progress(db, dispute.queue), dispute.key_review
    # A lab is not told who else was in its trial.
    is_told = (
        by.has(Role.AUDITOR, Role.OPERATOR)
        or by.organisation_id == dispute.organisation_id
        or by.acts_for(dispute.trial.challenge.organisation_id, Role.CHALLENGER)
    )
    return view_of(
        DisputeView,
        dispute,
        challenge=dispute.trial.challenge.name,
        organisation_id=dispute.organisation_id if is_told else None,
        reason=dispute.reason if is_told else None,
        keys=len(dispute.keyed_question_ids),
        misread_keys=review and len(review.misread),
        wrong_keys=review and len(review.wrong),
        grades=grades,
        simulated=dispute.queue.simulated,
        next_action=_next_for_dispute(dispute, grades),
    )


def _findings(contest: Contest) -> list[FindingView] | None:
    if contest.findings is None:
        return None
    return [
        view_of(FindingView, found, question_id=item.question_id, name=item.question.name)
        for item in contest.challenge.items
        if (found := contest.findings.get(item.question_id))
    ]


def _next_for_contest(
    contest: Contest, answers: Progress | None, grades: Progress | None
) -> NextAction | None:
    if contest.state is ContestState.REQUESTED:
        route = f"POST /v1/contests/{contest.id}/start"
        return NextAction(by=Role.OPERATOR, action="Start it, or decline it.", route=route)
    if contest.state is ContestState.ANSWERING and answers:
        return samples.waiting_for(answers)
    if contest.state is ContestState.GRADING and contest.queue and grades:
        return queues.waiting_for(contest.queue, grades)
    return None


def _next_for_dispute(dispute: Dispute, grades: Progress) -> NextAction | None:
    if dispute.state is DisputeState.REVIEWING:
        route = f"POST /v1/disputes/{dispute.id}/key-review"
        return NextAction(by=Role.OPERATOR, action="Review the trial's keys.", route=route)
    if dispute.state is DisputeState.GRADING:
        return queues.waiting_for(dispute.queue, grades)
    return None

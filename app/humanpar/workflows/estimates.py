"""How many answers and grades some work will take, and what they cost."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from humanpar.accounts import policies
from humanpar.accounts.caller import Caller
from humanpar.participation import samples
from humanpar.participation.tables import Answer
from humanpar.pilots.tables import Pilot
from humanpar.protocol.rubrics import GradedRubric
from humanpar.questions import challenges
from humanpar.questions import service as questions
from humanpar.questions.tables import Question
from humanpar.schemas.planning import Estimate, PilotPlan, Rates, Span, TrialPlan
from humanpar.store.lookup import find, find_all
from humanpar.workflows import panels


def for_pilot(db: Session, plan: PilotPlan, by: Caller) -> Estimate:
    chosen, policy = find_all(db, questions.owned_by(by), plan.question_ids), policies.current(db)
    people = plan.respondents or policy.min_respondents
    pages = len(chosen) + plan.exclusions.attention_checks
    to_grade = people * len(_graded(chosen)), people * len(chosen)
    return _priced(people, pages, to_grade, policy.min_graders, plan.rates)


def for_trial(db: Session, plan: TrialPlan, by: Caller) -> Estimate:
    """With the challenge's panel, if that has still to answer."""
    challenge, policy = find(db, challenges.visible_to(by), plan.challenge_id), policies.current(db)
    every = [item.question for item in challenge.items]
    disclosed = questions.disclosed_origins(db, every)
    asked = [question for question in every if question.origin_id not in disclosed]
    pages, people = len(asked), 0
    if panel := panels.of_challenge(db, challenge):
        reference = [panel.sample_id]
        people = max(quota.needed - quota.answered for quota in samples.quotas(db, panel.sample_id))
        pages += panel.sample.exclusions.attention_checks
    elif policy.require_panel:
        reference, people = [], policy.panel_size
    else:
        reference = [db.get_one(Pilot, question.pilot_id).sample_id for question in asked]
    unread = select(func.count()).where(
        Answer.sample_id.in_(reference),
        Answer.question_id.in_([question.id for question in asked]),
        Answer.key_score.is_(None),
    )
    known, to_come = db.scalar(unread) or 0, people + plan.subjects
    to_grade = known + to_come * len(_graded(asked)), known + to_come * len(asked)
    return _priced(people, pages, to_grade, policy.min_graders, plan.rates)


def _graded(chosen: Sequence[Question]) -> list[Question]:
    return [question for question in chosen if isinstance(question.rubric, GradedRubric)]


def _priced(
    people: int, pages: int, to_grade: tuple[int, int], graders: int, rates: Rates
) -> Estimate:
    answering = people * pages * rates.seconds_per_answer
    grades = [answers * graders for answers in to_grade]
    least, most = ((answering + each * rates.seconds_per_grade) / 3600 for each in grades)
    return Estimate(
        people=people,
        answers=people * pages,
        grades=Span(least=grades[0], most=grades[1]),
        hours=Span(least=least, most=most),
        cost=Span(
            least=round(least * rates.hourly_rate, 2), most=round(most * rates.hourly_rate, 2)
        ),
        minutes_per_person=pages * rates.seconds_per_answer / 60 if people else 0,
    )

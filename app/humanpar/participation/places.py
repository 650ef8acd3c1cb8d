"""A respondent's side of a sample: take a place, see its page, give one answer."""

from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session, aliased

from humanpar.errors import Invalid, WrongState
from humanpar.participation import answers, people
from humanpar.participation.people import Guest
from humanpar.participation.tables import Answer, Meeting, Place, Quota, Sample
from humanpar.questions.service import png_of
from humanpar.questions.tables import Question
from humanpar.schemas.common import NextAction
from humanpar.schemas.participation import NewAnswer, NextPlace, PlaceView
from humanpar.store.jobs import enqueue
from humanpar.store.lookup import find
from humanpar.store.tables import add, now

_Other = aliased(Place)


def take_next(db: Session, guest: Guest) -> NextPlace:
    """The place that this person holds, or else one on a question that they have never met."""
    sample = db.get_one(Sample, guest.work_id)
    place = None if sample.full else _resume(db, guest) or _take(db, guest)
    answered = db.scalar(_theirs(guest).where(Place.answered).with_only_columns(func.count())) or 0
    if place is None:
        return NextPlace(place=None, answered=answered, next_action=None)
    view = PlaceView(
        id=place.id,
        image_url=f"/v1/places/{place.id}/image",
        max_answer_length=sample.max_answer_length,
        expires_at=place.expires_at,
    )
    route = f"PUT /v1/places/{place.id}/answer"
    next_action = NextAction(by="respondents", action="Answer the question.", route=route)
    return NextPlace(place=view, answered=answered, next_action=next_action)


def page(db: Session, guest: Guest, place_id: str) -> bytes:
    place = find(db, _theirs(guest), place_id)
    if place.answered or place.expires_at < now():
        raise WrongState(
            "This place has been answered or has expired.", "Go on with POST /v1/places/next."
        )
    return png_of(db, place.question_id)


def answer(db: Session, guest: Guest, place_id: str, new: NewAnswer) -> None:
    place, sample = find(db, _theirs(guest), place_id), db.get_one(Sample, guest.work_id)
    source = {"sample_id": sample.id, "person_id": guest.person_id}
    if place.answered:
        given = db.scalar(select(Answer.raw).filter_by(question_id=place.question_id, **source))
        if given == new.text:
            return
        raise WrongState(
            "You have answered this question, and the first answer stands.",
            "Go on with POST /v1/places/next.",
        )
    if len(new.text) > sample.max_answer_length:
        raise Invalid(
            f"The answer has {len(new.text):,} characters.",
            f"Shorten it to {sample.max_answer_length:,}.",
        )
    this_quota = select(Quota).filter_by(sample_id=sample.id, question_id=place.question_id)
    quota = db.scalar(this_quota.where(_has_room(guest)))
    if quota is None:
        raise WrongState(
            "Your place expired, and went to someone else.", "Go on with POST /v1/places/next."
        )
    answers.store(
        db,
        place.question_id,
        new.text,
        sample.max_answer_length,
        flags=(),
        seconds=new.seconds,
        simulated=guest.simulated,
        **source,
    )
    place.answered = True
    quota.answered += 1
    unfilled = select(Quota).where(Quota.sample_id == sample.id, Quota.answered < Quota.needed)
    if quota.answered == quota.needed and not db.scalar(select(unfilled.exists())):
        sample.full = True
        enqueue(db, sample.when_full, sample.owner_id)


def _theirs(guest: Guest) -> Select[Place]:
    return select(Place).where(Place.person_id == guest.person_id, Place.sample_id == guest.work_id)


def _has_room(guest: Guest) -> ColumnElement[bool]:
    held_by_others = select(func.count()).where(
        _Other.sample_id == Quota.sample_id,
        _Other.question_id == Quota.question_id,
        ~_Other.answered,
        _Other.expires_at >= now(),
        _Other.person_id != guest.person_id,
    )
    return Quota.answered + held_by_others.scalar_subquery() < Quota.needed


def _resume(db: Session, guest: Guest) -> Place | None:
    its_quota = (Quota.sample_id == Place.sample_id) & (Quota.question_id == Place.question_id)
    unanswered = _theirs(guest).join(Quota, its_quota).where(~Place.answered, _has_room(guest))
    place = db.scalar(unanswered.order_by(Place.expires_at.desc()).limit(1))
    if place is not None:
        place.expires_at = people.held_until(db)
    return place


def _take(db: Session, guest: Guest) -> Place | None:
    met = select(Meeting.origin_id).where(Meeting.person_id == guest.person_id)
    question_id = db.scalar(
        select(Quota.question_id)
        .join(Question)
        .where(Quota.sample_id == guest.work_id, Question.origin_id.not_in(met))
        .where(guest.where_not_their_own(), _has_room(guest))
        .order_by(func.random())
        .limit(1)
    )
    if question_id is None:
        return None
    people.meet(db, guest, question_id)
    place = Place(
        sample_id=guest.work_id,
        question_id=question_id,
        person_id=guest.person_id,
        expires_at=people.held_until(db),
    )
    return add(db, place)

"""A respondent's side of a sample: take a place, see its page, give one answer."""

from random import Random, SystemRandom

from sqlalchemy import Select, bindparam, func, select
from sqlalchemy.orm import Session

from humanpar.errors import Invalid, WrongState
from humanpar.generators.instructions import CHECK_WORDS, attention_check
from humanpar.participation import answers, exclusions, people
from humanpar.participation.invitations import farewell
from humanpar.participation.people import Guest
from humanpar.participation.tables import Answer, Attendance, Meeting, Place, Quota, Sample
from humanpar.questions.service import png_of
from humanpar.questions.tables import Question
from humanpar.schemas.common import NextAction
from humanpar.schemas.participation import NewAnswer, NextPlace, PlaceView
from humanpar.store.lookup import find
from humanpar.store.tables import add, now

_GO_ON = "Go on to the next question."

# Built once, since every answer runs them.
_HELD_BY_OTHERS = select(func.count()).where(
    Place.sample_id == Quota.sample_id,
    Place.question_id == Quota.question_id,
    ~Place.answered,
    Place.expires_at >= bindparam("now"),
    Place.person_id != bindparam("person_id"),
    # An excluded person's answer will fill no quota, so it keeps nobody out.
    Place.person_id.not_in(
        select(Attendance.person_id).where(
            Attendance.sample_id == bindparam("sample_id"), Attendance.excluded.is_not(None)
        )
    ),
)
_WITH_ROOM = select(Quota.question_id).where(
    Quota.sample_id == bindparam("sample_id"),
    Quota.answered + _HELD_BY_OTHERS.scalar_subquery() < Quota.needed,
)
_THIS_ONE_WITH_ROOM = _WITH_ROOM.where(Quota.question_id == bindparam("question_id"))
_UNMET_WITH_ROOM = _WITH_ROOM.join(Question).where(
    Question.organisation_id != bindparam("own_organisation_id"),
    Question.origin_id.not_in(
        select(Meeting.origin_id).where(Meeting.person_id == bindparam("person_id"))
    ),
)


def take_next(db: Session, guest: Guest) -> NextPlace:
    """The place that this person holds, or else one on a question that they have never met."""
    sample, attendance = db.get_one(Sample, guest.work_id), _attendance(db, guest)
    if sample.full or attendance.finished:
        return _the_end(guest, attendance)
    unmet = list(db.scalars(_UNMET_WITH_ROOM, _about(guest)))
    checks_left = sample.exclusions.attention_checks - attendance.checks
    place = _resume(db, guest) or _take(db, guest, unmet, checks_left)
    if place is None:
        attendance.finished = attendance.answered > 0
        exclusions.review(db, sample, attendance, at_the_end=True)
        return _the_end(guest, attendance)
    view = PlaceView(
        id=place.id,
        image_url=f"/v1/places/{place.id}/image",
        max_answer_length=sample.max_answer_length,
        expires_at=place.expires_at,
    )
    route = f"PUT /v1/places/{place.id}/answer"
    return NextPlace(
        place=view,
        answered=attendance.answered + attendance.checks,
        remaining=len({*unmet, place.question_id} - {None}) + checks_left,
        farewell=None,
        next_action=NextAction(by="respondents", action="Answer the question.", route=route),
    )


def has_begun(db: Session, guest: Guest) -> bool:
    return bool(db.scalar(select(_theirs(guest).exists())))


def has_any_for(db: Session, guest: Guest) -> bool:
    theirs = select(Attendance.finished).filter_by(
        sample_id=guest.work_id, person_id=guest.person_id
    )
    if db.scalar(theirs):
        return False
    held = db.scalars(_theirs(guest).where(~Place.answered)).all()
    is_holding = any(_has_room(db, guest, place) for place in held)
    return is_holding or db.scalar(_UNMET_WITH_ROOM, _about(guest)) is not None


def page(db: Session, guest: Guest, place_id: str) -> bytes:
    place = find(db, _theirs(guest), place_id)
    if place.answered or place.expires_at < now():
        raise WrongState("This place has been answered or has expired.", _GO_ON)
    if place.question_id is None:
        return attention_check(_check_word(place))
    return png_of(db, place.question_id)


def answer(db: Session, guest: Guest, place_id: str, new: NewAnswer) -> None:
    place, sample = find(db, _theirs(guest), place_id), db.get_one(Sample, guest.work_id)
    if place.answered:
        _require_a_repeat(db, place, new)
        return
    if len(new.text) > sample.max_answer_length:
        raise Invalid(
            f"The answer has {len(new.text):,} characters.",
            f"Shorten it to {sample.max_answer_length:,}.",
        )
    attendance = _attendance(db, guest)
    takes_no_room = attendance.excluded is not None and not sample.full
    if not (takes_no_room or _has_room(db, guest, place)):
        raise WrongState("Your place expired, and went to someone else.", _GO_ON)
    if place.question_id is None:
        attendance.checks += 1
        attendance.failed_checks += _check_word(place) not in new.text.casefold()
    else:
        _keep(db, guest, sample, attendance, place.question_id, new)
    place.answered = True
    exclusions.review(db, sample, attendance, at_the_end=False)
    if not sample.full:
        exclusions.close_if_full(db, sample)


def _keep(
    db: Session,
    guest: Guest,
    sample: Sample,
    attendance: Attendance,
    question_id: str,
    new: NewAnswer,
) -> None:
    answers.store(
        db,
        question_id,
        new.text,
        sample.max_answer_length,
        flags=(),
        sample_id=sample.id,
        person_id=guest.person_id,
        seconds=new.seconds,
        pasted=new.pasted,
        excluded=attendance.excluded is not None,
        simulated=guest.simulated,
    )
    attendance.answered += 1
    attendance.pasted_answers += new.pasted
    if attendance.excluded is None:
        db.get_one(Quota, (sample.id, question_id)).answered += 1


def _require_a_repeat(db: Session, place: Place, new: NewAnswer) -> None:
    if place.question_id is not None:
        given = select(Answer.raw).filter_by(
            sample_id=place.sample_id, question_id=place.question_id, person_id=place.person_id
        )
        if db.scalar(given) != new.text:
            raise WrongState("You have answered this, and the first answer stands.", _GO_ON)


def _the_end(guest: Guest, attendance: Attendance) -> NextPlace:
    answered = attendance.answered + attendance.checks
    return NextPlace(
        place=None,
        answered=answered,
        remaining=0,
        farewell=farewell(guest.flow) if answered else None,
        next_action=None,
    )


def _attendance(db: Session, guest: Guest) -> Attendance:
    theirs = {"sample_id": guest.work_id, "person_id": guest.person_id}
    return db.scalar(select(Attendance).filter_by(**theirs)) or add(db, Attendance(**theirs))


def _theirs(guest: Guest) -> Select[Place]:
    return select(Place).where(Place.person_id == guest.person_id, Place.sample_id == guest.work_id)


def _about(guest: Guest) -> dict[str, object]:
    return {
        "now": now(),
        "person_id": guest.person_id,
        "sample_id": guest.work_id,
        "own_organisation_id": guest.organisation_id or "",
    }


def _has_room(db: Session, guest: Guest, place: Place) -> bool:
    about = _about(guest) | {"question_id": place.question_id}
    return place.question_id is None or db.scalar(_THIS_ONE_WITH_ROOM, about) is not None


def _check_word(place: Place) -> str:
    return Random(place.id).choice(CHECK_WORDS)


def _resume(db: Session, guest: Guest) -> Place | None:
    held = _theirs(guest).where(~Place.answered).order_by(Place.expires_at.desc())
    place = next((each for each in db.scalars(held).all() if _has_room(db, guest, each)), None)
    if place is not None:
        place.expires_at = people.held_until(db)
    return place


def _take(db: Session, guest: Guest, unmet: list[str], checks_left: int) -> Place | None:
    if not unmet:
        return None
    # Checks fall anywhere but after the last question, which may be the one that fills the sample.
    rng = SystemRandom()
    is_check = rng.randrange(max(checks_left + len(unmet) - 1, 1)) < checks_left
    question_id = None if is_check else rng.choice(unmet)
    if question_id is not None:
        people.meet(db, guest, question_id)
    place = Place(
        sample_id=guest.work_id,
        question_id=question_id,
        person_id=guest.person_id,
        expires_at=people.held_until(db),
    )
    return add(db, place)

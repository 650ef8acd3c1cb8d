from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.accounts.tokens import hashed, new_secret
from humanpar.errors import Unauthenticated
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.participation.tables import Invitation, Participant, Queue, QueueState, Sample
from humanpar.schemas.accounts import Role
from humanpar.schemas.common import NextAction
from humanpar.schemas.participation import (
    InvitationView,
    IssuedInvitation,
    NewInvitation,
    Part,
    Terms,
)
from humanpar.store.lookup import find
from humanpar.store.tables import add, now
from humanpar.store.views import view_of

_JOIN = "POST /v1/participants"
_CONDITIONS = (
    "You are an adult, and the questions' language is your first.",
    "You will use no AI, search or books.",
    "You will not copy, keep or describe any question.",
)


def visible_to(by: Caller) -> Select[Invitation]:
    own = by.where_acts_for(Invitation.organisation_id, Role.CHALLENGER)
    return select(Invitation).where(
        by.where_has(Role.OPERATOR) | (own & Invitation.issued_as_challenger)
    )


def issue(db: Session, work: Sample | Queue, new: NewInvitation, by: Caller) -> IssuedInvitation:
    secret = new_secret("hpi")
    invitation = Invitation(
        organisation_id=by.organisation_id,
        issued_as_challenger=not by.has(Role.OPERATOR),
        role=new.role,
        sample_id=work.id if isinstance(work, Sample) else None,
        queue_id=work.id if isinstance(work, Queue) else None,
        secret_hash=hashed(secret),
        max_people=new.max_people,
        simulated=new.simulated,
    )
    add(db, invitation)
    ledger.append(db, Event.INVITATION_ISSUED, by, invitation_id=invitation.id, **new.model_dump())
    return view_of(IssuedInvitation, view(db, invitation), token=secret)


def revoke(db: Session, invitation_id: str, by: Caller) -> Invitation:
    invitation = find(db, visible_to(by), invitation_id)
    if invitation.revoked_at is None:
        invitation.revoked_at = now()
        ledger.append(db, Event.INVITATION_REVOKED, by, invitation_id=invitation.id)
    return invitation


def authenticate(db: Session, secret: str) -> Invitation:
    invitation = db.scalar(select(Invitation).where(Invitation.secret_hash == hashed(secret)))
    if invitation is None or invitation.revoked_at is not None:
        raise Unauthenticated(
            "The token is not an invitation's, or the invitation was withdrawn.",
            "Ask whoever invited you for a new one.",
        )
    return invitation


def work_of(db: Session, invitation: Invitation) -> Sample | Queue:
    if invitation.sample_id is not None:
        return db.get_one(Sample, invitation.sample_id)
    return db.get_one(Queue, invitation.queue_id)


def is_finished(work: Sample | Queue) -> bool:
    return work.full if isinstance(work, Sample) else work.state is QueueState.DONE


def admitted(db: Session, invitation: Invitation) -> int:
    people = select(func.count()).where(
        Participant.invitation_id == invitation.id, Participant.screened_out.is_(None)
    )
    return db.scalar(people) or 0


def terms(db: Session, invitation: Invitation) -> Terms:
    conditions = list(_CONDITIONS)
    if invitation.role is Part.GRADER:
        conditions.append("You have taught at high-school level or above.")
    return Terms(
        role=invitation.role,
        language=work_of(db, invitation).language,
        conditions=conditions,
        next_action=NextAction(by=f"{invitation.role}s", action="Say who you are.", route=_JOIN),
    )


def view(db: Session, invitation: Invitation) -> InvitationView:
    work, people = work_of(db, invitation), admitted(db, invitation)
    spent = invitation.revoked_at or is_finished(work) or people == invitation.max_people
    join = NextAction(by=f"{invitation.role}s", action="Join with its token.", route=_JOIN)
    return view_of(
        InvitationView,
        invitation,
        to=work.owner_id,
        people=people,
        next_action=None if spent else join,
    )

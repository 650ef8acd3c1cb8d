"""Letting people in, by whether any of the work is left for them."""

from sqlalchemy.orm import Session

from humanpar.errors import WrongState
from humanpar.participation import invitations, people, places, tickets
from humanpar.participation.tables import Invitation
from humanpar.schemas.participation import Part, ParticipantView, Screening


def join(db: Session, invitation_secret: str, screening: Screening) -> ParticipantView:
    """Each invitation has its own code, so one piece of work must not earn a second."""
    invitation = invitations.authenticate(db, invitation_secret)
    is_new_here = people.returning(db, invitation_secret, screening.identity) is None
    if is_new_here and _has_finished(db, invitation, screening.identity):
        raise WrongState(
            "You began this work by another invitation, and none of it is left for you.",
            "Go back to that invitation.",
        )
    return people.join(db, invitation_secret, screening)


def has_work_for(db: Session, invitation: Invitation, identity: str) -> bool:
    has_any_for = places.has_any_for if invitation.role is Part.RESPONDENT else tickets.has_any_for
    return has_any_for(db, people.prospect(db, invitation, identity))


def _has_finished(db: Session, invitation: Invitation, identity: str) -> bool:
    has_begun = places.has_begun if invitation.role is Part.RESPONDENT else tickets.has_begun
    guest = people.prospect(db, invitation, identity)
    return has_begun(db, guest) and not has_work_for(db, invitation, identity)

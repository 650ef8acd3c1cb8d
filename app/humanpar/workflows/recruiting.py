"""Who may invite people to what."""

from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.claims.tables import BaselineRun
from humanpar.errors import Invalid, WrongState
from humanpar.participation import invitations
from humanpar.participation.tables import Queue, Sample
from humanpar.pilots import service as pilots
from humanpar.pilots.tables import Pilot
from humanpar.schemas.accounts import Role
from humanpar.schemas.participation import IssuedInvitation, NewInvitation, Part
from humanpar.store.lookup import find
from humanpar.store.tables import get
from humanpar.workflows.tables import Panel, Trial


def invite(db: Session, new: NewInvitation, site: str, by: Caller) -> IssuedInvitation:
    work = _work(db, new, by)
    if invitations.is_finished(work):
        raise WrongState(f"{new.to} needs no more {new.role}s.", "See its next_action.")
    return invitations.issue(db, work, new, site, by)


def _work(db: Session, new: NewInvitation, by: Caller) -> Sample | Queue:
    prefix = new.to.partition("_")[0]
    if prefix == Pilot.prefix:
        pilot = find(db, pilots.visible_to(by), new.to)
        return pilot.sample if new.role is Part.RESPONDENT else pilot.queue
    if prefix in (Panel.prefix, BaselineRun.prefix, Trial.prefix):
        # Anyone else would be choosing the yardstick or the judges of their own case.
        by.require(Role.OPERATOR)
    if (prefix, new.role) == (Panel.prefix, Part.RESPONDENT):
        return get(db, Panel, new.to).sample
    if (prefix, new.role) == (BaselineRun.prefix, Part.GRADER):
        return get(db, BaselineRun, new.to).queue
    if (prefix, new.role) == (Trial.prefix, Part.GRADER):
        trial = get(db, Trial, new.to)
        if trial.queue_id is None:
            raise WrongState("The trial has not started.", "Invite its graders once it has.")
        return get(db, Queue, trial.queue_id)
    raise Invalid(
        f"A {new.role} cannot be invited to {new.to}.",
        "Invite respondents to a pilot or a panel, and graders to a pilot, trial or baseline run.",
    )

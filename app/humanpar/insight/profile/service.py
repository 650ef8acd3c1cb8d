"""Asking for a claim's profile, and reading the latest."""

from sqlalchemy.orm import Session

from humanpar.claims.tables import Claim
from humanpar.insight.profile.tables import StoredProfile
from humanpar.schemas.common import NextAction
from humanpar.schemas.profiles import ClaimProfile
from humanpar.store.database import store_of
from humanpar.store.jobs import Job, enqueue
from humanpar.store.tables import add


def ask(db: Session, claim_id: str) -> None:
    stored = db.get(StoredProfile, claim_id) or add(db, StoredProfile(claim_id=claim_id))
    stored.asked += 1
    enqueue(db, Job.FIT_PROFILE, claim_id)


def ask_if_automatic(db: Session, claim_id: str) -> None:
    if store_of(db).settings.profiles:
        ask(db, claim_id)


def view(db: Session, claim: Claim) -> ClaimProfile:
    stored = db.get(StoredProfile, claim.id) or StoredProfile(asked=0, answered=0)
    return ClaimProfile(
        claim_id=claim.id,
        entries=claim.entries,
        entry=stored.entry,
        stale=stored.entry not in (None, claim.entries),
        fitted_at=stored.fitted_at,
        waiting=stored.is_waiting,
        automatic=store_of(db).settings.profiles,
        profile=stored.profile,
        next_action=_next_action(claim, stored),
    )


def _next_action(claim: Claim, stored: StoredProfile) -> NextAction | None:
    if stored.is_waiting:
        return NextAction(by="service", action="It is fitting the profile, one claim at a time.")
    if claim.entries and stored.entry != claim.entries:
        route = f"POST /v1/claims/{claim.id}/profile"
        return NextAction(by="lab", action="Ask for a profile of the whole history.", route=route)
    return None

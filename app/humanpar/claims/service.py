"""Opening a claim, spending its cap, and adding to its history."""

from collections.abc import Iterable, Mapping, Sequence
from random import SystemRandom

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.claims import priors
from humanpar.claims.tables import ChallengerSums, Claim, HistoryEntry
from humanpar.errors import Invalid, WrongState
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.protocol.caveats import Caveat
from humanpar.protocol.confidence import MODEL_VERSION, Tally
from humanpar.protocol.evidence import Row
from humanpar.protocol.history import Update, weigh
from humanpar.protocol.policy import Policy
from humanpar.protocol.rivals import rivals_over
from humanpar.questions.tables import Challenge
from humanpar.schemas.accounts import Role
from humanpar.schemas.claims import EntryKind, NewClaim, PriorBasis
from humanpar.store.lookup import find
from humanpar.store.tables import add
from humanpar.subjects import service as subjects
from humanpar.subjects.tables import Subject


def owned_by(by: Caller) -> Select[Claim]:
    return select(Claim).join(Subject).where(by.where_acts_for(Subject.lab_id, Role.LAB))


def visible_to(by: Caller) -> Select[Claim]:
    open_to_them = subjects.ids_open_to(by, Role.AUDITOR, Role.OPERATOR)
    return select(Claim).where(Claim.subject_id.in_(open_to_them))


def readable_by(by: Caller | None) -> Select[Claim]:
    """With the public ones, which need no account."""
    if by is None:
        return select(Claim).where(Claim.public)
    return select(Claim).where(
        Claim.public | Claim.id.in_(visible_to(by).with_only_columns(Claim.id))
    )


def open_claim(db: Session, new: NewClaim, by: Caller) -> Claim:
    subject = find(db, subjects.owned_by(by), new.subject_id)
    subjects.require_sealed(subject)
    if existing := priors.claim_of(db, subject):
        raise WrongState(
            f"{subject.name!r} has its one claim, {existing.id}.",
            "Register a changed system as a new subject.",
        )
    return insert(db, subject, *priors.prior_for(db, subject), new.request_cap, by)


def insert(
    db: Session,
    subject: Subject,
    prior: float,
    basis: PriorBasis,
    policy: Policy,
    request_cap: int,
    by: Caller | None,
) -> Claim:
    terms = {
        "subject_id": subject.id,
        "model_version": MODEL_VERSION,
        "policy": policy,
        "prior": prior,
        "prior_basis": basis,
        "request_cap": request_cap,
    }
    caveats = {*basis.caveats, Caveat.IMPORTED} if subject.imported else basis.caveats
    claim = add(db, Claim(**terms, caveats=sorted(caveats)))
    ledger.append(db, Event.CLAIM_OPENED, by, claim_id=claim.id, **terms)
    return claim


def raise_cap(db: Session, claim_id: str, request_cap: int, by: Caller) -> Claim:
    claim = find(db, owned_by(by), claim_id)
    subjects.require_sealed(claim.subject)
    if request_cap < claim.request_cap:
        raise Invalid(
            "A cap cannot be lowered: that would let a lab stop while it is ahead.",
            f"Give {claim.request_cap} or more.",
        )
    claim.request_cap = request_cap
    ledger.append(db, Event.CAP_RAISED, by, claim_id=claim.id, request_cap=request_cap)
    return claim


def publish(db: Session, claim_id: str, public: bool, by: Caller) -> Claim:
    claim = find(db, visible_to(by), claim_id)
    claim.public = public
    ledger.append(db, Event.CLAIM_PUBLISHED, by, claim_id=claim.id, public=public)
    return claim


def reserve(claim: Claim, requests: int) -> None:
    left = claim.request_cap - claim.requests_reserved
    if requests > left:
        raise WrongState(
            f"The trial needs {requests} requests to {claim.subject.name!r}, whose cap has {left}.",
            f"Its lab can raise the cap: PATCH /v1/claims/{claim.id}.",
        )
    claim.requests_reserved += requests


def tally_of(claim: Claim, sums: Mapping[str, Sequence[float]] | None = None) -> Tally:
    return Tally(rivals_over(claim.policy.areas), claim.log_ratios, sums)


def what_if(db: Session, claim: Claim, challenge: Challenge, rows: Sequence[Row]) -> Update:
    """What an entry with these rows would do, without adding it."""
    challenger_id = challenge.organisation_id
    return weigh(_resumed(db, claim, challenger_id), claim.prior, challenger_id, rows)


def append_entry(
    db: Session,
    claim: Claim,
    challenge: Challenge,
    *,
    trial_id: str,
    kind: EntryKind,
    rows: Sequence[Row],
    caveats: Iterable[Caveat],
    commitments: Mapping[str, object],
) -> None:
    challenger_id = challenge.organisation_id
    tally = _resumed(db, claim, challenger_id)
    update = weigh(tally, claim.prior, challenger_id, rows)
    if kind is EntryKind.NOT_RUN:
        update.reason = "Confidence did not move: no question could be sent by the deadline."
    claim.entries += 1
    claim.log_ratios = tally.log_ratios.tolist()
    sums = tally.sums[challenger_id].tolist()
    db.merge(ChallengerSums(claim_id=claim.id, challenger_id=challenger_id, sums=sums))
    entry = HistoryEntry(
        claim_id=claim.id,
        number=claim.entries,
        kind=kind,
        trial_id=trial_id,
        challenge_id=challenge.id,
        challenger_id=challenger_id,
        evidence=SystemRandom().sample(rows, len(rows)),
        caveats=sorted(set(caveats)),
        update=update,
    )
    claim.caveats = sorted({*claim.caveats, *entry.caveats})
    entry.ledger_index = _record(db, entry, commitments)
    add(db, entry)


def _resumed(db: Session, claim: Claim, challenger_id: str) -> Tally:
    kept = db.get(ChallengerSums, (claim.id, challenger_id))
    return tally_of(claim, {challenger_id: kept.sums} if kept else {})


def _record(db: Session, entry: HistoryEntry, commitments: Mapping[str, object]) -> int:
    return ledger.append(
        db,
        Event.CLAIM_UPDATED,
        None,
        claim_id=entry.claim_id,
        number=entry.number,
        kind=entry.kind,
        trial_id=entry.trial_id,
        challenge_id=entry.challenge_id,
        challenger_id=entry.challenger_id,
        evidence=entry.evidence,
        caveats=entry.caveats,
        log_odds=entry.update.log_odds,
        confidence=entry.update.confidence,
        commitments=commitments,
    )

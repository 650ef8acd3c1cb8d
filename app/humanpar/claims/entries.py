"""Adding to a history. A correction is a new entry, so none is ever changed."""

from collections.abc import Iterable, Mapping, Sequence
from random import SystemRandom

from sqlalchemy import select
from sqlalchemy.orm import Session

from humanpar.claims.tables import ChallengerSums, Claim, HistoryEntry
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.protocol.caveats import Caveat
from humanpar.protocol.confidence import Tally
from humanpar.protocol.evidence import Row
from humanpar.protocol.history import Cause, Correction, Update, reweigh, weigh
from humanpar.protocol.rivals import rivals_over
from humanpar.protocol.standing import StandingRows
from humanpar.questions.tables import Challenge
from humanpar.schemas.claims import EntryKind
from humanpar.store.jobs import Job, enqueue
from humanpar.store.tables import add


def of_trial(db: Session, claim_id: str, trial_id: str) -> Sequence[HistoryEntry]:
    """A trial's first entry, then its corrections."""
    query = select(HistoryEntry).filter_by(claim_id=claim_id, trial_id=trial_id)
    return db.scalars(query.order_by(HistoryEntry.number)).all()


def take_in(standing: StandingRows, entry: HistoryEntry) -> None:
    if entry.correction and entry.correction.cause is Cause.VOID:
        standing.void(entry.challenger_id, entry.challenge_id, entry.trial_id)
    standing.replace(entry.challenge_id, entry.trial_id, entry.evidence)


def standing_rows(db: Session, claim: Claim, *challenge_ids: str) -> StandingRows:
    query = select(HistoryEntry).filter_by(claim_id=claim.id)
    found = db.scalars(query.where(HistoryEntry.challenge_id.in_(challenge_ids)))
    standing = StandingRows()
    # Asked to sort them, the database would go through the whole history in order.
    for entry in sorted(found, key=lambda entry: entry.number):
        take_in(standing, entry)
    return standing


def resumed(db: Session, claim: Claim, *challenger_ids: str) -> Tally:
    """The claim's tally, ready for more from these challengers."""
    kept = (db.get(ChallengerSums, (claim.id, challenger_id)) for challenger_id in challenger_ids)
    sums = {each.challenger_id: each.sums for each in kept if each}
    return Tally(rivals_over(claim.policy.areas), claim.log_ratios, sums)


def what_if(db: Session, claim: Claim, challenge: Challenge, rows: Sequence[Row]) -> Update:
    """What an entry with these rows would do, without adding it."""
    challenger_id = challenge.organisation_id
    beside = standing_rows(db, claim, challenge.id).beside(challenge.id, "")
    return weigh(resumed(db, claim, challenger_id), claim.prior, challenger_id, rows, beside)


def append(
    db: Session,
    claim: Claim,
    challenge: Challenge,
    *,
    trial_id: str,
    kind: EntryKind,
    rows: Sequence[Row],
    caveats: Iterable[Caveat],
    commitments: Mapping[str, object],
    correction: Correction | None = None,
) -> None:
    challenger_id = challenge.organisation_id
    tally = resumed(db, claim, challenger_id)
    standing = standing_rows(db, claim, challenge.id)
    was, beside = standing.of(challenge.id, trial_id), standing.beside(challenge.id, trial_id)
    if correction is None:
        update = weigh(tally, claim.prior, challenger_id, rows, beside)
    else:
        update = reweigh(tally, claim.prior, challenger_id, was, rows, correction, beside)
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
        correction=correction,
    )
    claim.caveats = sorted({*claim.caveats, *entry.caveats})
    entry.ledger_index = _record(db, entry, commitments)
    add(db, entry)
    # An import may come before any worker has made the queues, and is no news.
    if correction is not None or not challenge.imported:
        enqueue(db, Job.WANT_PROFILE, claim.id)
        enqueue(db, Job.CHECK_WARNINGS, entry.id)


def _record(db: Session, entry: HistoryEntry, commitments: Mapping[str, object]) -> int:
    return ledger.append(
        db,
        Event.CLAIM_UPDATED,
        None,
        claim_id=entry.claim_id,
        number=entry.number,
        kind=entry.kind,
        cause=entry.correction and entry.correction.cause,
        cause_id=entry.correction and entry.correction.cause_id,
        trial_id=entry.trial_id,
        challenge_id=entry.challenge_id,
        challenger_id=entry.challenger_id,
        evidence=entry.evidence,
        caveats=entry.caveats,
        log_odds=entry.update.log_odds,
        confidence=entry.update.confidence,
        commitments=commitments,
    )

"""Every auditor reads what is appended here: give it ids and commitments, never content."""

import json
from typing import Any, Protocol

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from humanpar.ledger.events import Event
from humanpar.ledger.tables import LedgerEntry
from humanpar.protocol.commitments import canonical, leaf_hash, merkle_root
from humanpar.schemas.common import Listing, Window
from humanpar.schemas.ledger import Checkpoint, LedgerEntryView
from humanpar.store.paging import last_number
from humanpar.store.tables import add, now


class Actor(Protocol):
    @property
    def account_id(self) -> str: ...

    @property
    def organisation_id(self) -> str: ...


def append(db: Session, event: Event, by: Actor | None, /, **data: Any) -> int:
    """Record an event in the transaction that causes it. With no actor, the service did it."""
    last = db.scalar(select(func.max(LedgerEntry.position)))
    index = 0 if last is None else last + 1
    actor = by and {"account_id": by.account_id, "organisation_id": by.organisation_id}
    body = canonical({"index": index, "event": event, "time": now(), "by": actor, "data": data})
    add(db, LedgerEntry(position=index, event=event, body=body.decode(), leaf_hash=leaf_hash(body)))
    return index


def entries(db: Session, window: Window, event: Event | None) -> Listing[LedgerEntryView]:
    query = select(LedgerEntry).where(LedgerEntry.position > last_number(window, default=-1))
    if event is not None:
        query = query.where(LedgerEntry.event == event)
    found = db.scalars(query.order_by(LedgerEntry.position).limit(window.limit + 1)).all()
    items = [
        LedgerEntryView(index=e.position, leaf_hash=e.leaf_hash.hex(), entry=json.loads(e.body))
        for e in found[: window.limit]
    ]
    more = len(found) > len(items)
    return Listing(items=items, next_cursor=str(items[-1].index) if more else None)


def checkpoint(db: Session) -> Checkpoint:
    leaves = db.scalars(select(LedgerEntry.leaf_hash).order_by(LedgerEntry.position)).all()
    return Checkpoint(size=len(leaves), root=merkle_root(leaves).hex())

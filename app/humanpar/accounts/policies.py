from sqlalchemy import select
from sqlalchemy.orm import Session

from humanpar.accounts.caller import Caller
from humanpar.accounts.tables import PolicyVersion
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.protocol.policy import Policy
from humanpar.store.tables import add


def current(db: Session) -> Policy:
    newest = select(PolicyVersion.policy).order_by(PolicyVersion.ledger_index.desc()).limit(1)
    return db.scalar(newest) or Policy()


def adopt(db: Session, policy: Policy, by: Caller) -> Policy:
    index = ledger.append(db, Event.POLICY_SET, by, policy=policy)
    add(db, PolicyVersion(ledger_index=index, policy=policy))
    return policy

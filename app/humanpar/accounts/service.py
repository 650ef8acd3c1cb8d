from sqlalchemy import select
from sqlalchemy.orm import Session

from humanpar.accounts import organisations, tokens
from humanpar.accounts.caller import Caller
from humanpar.accounts.tables import Account, Organisation
from humanpar.errors import WrongState
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.schemas.accounts import (
    AccountChange,
    AccountView,
    IssuedAccount,
    NewAccount,
    NewOrganisation,
    Role,
)
from humanpar.store.database import store_of
from humanpar.store.tables import add, get
from humanpar.store.views import view_of

_FIRST_OPERATOR = "Operator"


def identity_digest(db: Session, identity: str) -> str:
    return store_of(db).keyring.digest("identity", organisations.folded(identity))


def issue(db: Session, new: NewAccount, by: Caller | None) -> IssuedAccount:
    account = Account(
        organisation_id=get(db, Organisation, new.organisation_id).id,
        name=new.name,
        email=new.email,
        identity_digest=identity_digest(db, new.email) if new.email else None,
        roles=sorted(set(new.roles)),
    )
    add(db, account)
    ledger.append(
        db,
        Event.ACCOUNT_ISSUED,
        by,
        account_id=account.id,
        organisation_id=account.organisation_id,
        roles=account.roles,
    )
    token = tokens.issue(db, account, "first token", by)
    return view_of(IssuedAccount, account, token=token.token)


def change(db: Session, account_id: str, new: AccountChange, by: Caller) -> Account:
    account = get(db, Account, account_id)
    account.roles = sorted(set(new.roles))
    if first_operator(db) is None:
        raise WrongState(
            "That would leave the service with no operator.", "Give another account the role first."
        )
    ledger.append(db, Event.ACCOUNT_CHANGED, by, account_id=account.id, roles=account.roles)
    return account


def first_operator(db: Session) -> Account | None:
    everyone = db.scalars(select(Account).order_by(Account.created_at)).all()
    return next((account for account in everyone if Role.OPERATOR in account.roles), None)


def operator_token(db: Session) -> str:
    """For whoever holds the data folder. The first call creates the operator."""
    if operator := first_operator(db):
        return tokens.issue(db, operator, "from the command line", None).token
    organisation = organisations.named(db, _FIRST_OPERATOR) or organisations.register(
        db, NewOrganisation(name=_FIRST_OPERATOR), None
    )
    new = NewAccount(organisation_id=organisation.id, name=_FIRST_OPERATOR, roles=[Role.OPERATOR])
    return issue(db, new, None).token


def has_operator(db: Session, organisation_id: str) -> bool:
    held = db.scalars(select(Account.roles).where(Account.organisation_id == organisation_id))
    return any(Role.OPERATOR in roles for roles in held.all())


def view(account: Account) -> AccountView:
    return view_of(AccountView, account)

from typing import Annotated

from fastapi import APIRouter

from humanpar.api.access import Anyone, Call, needs
from humanpar.api.common import Paging
from humanpar.ledger import service as ledger
from humanpar.ledger.events import Event
from humanpar.schemas.accounts import Role
from humanpar.schemas.common import Listing
from humanpar.schemas.ledger import Checkpoint, LedgerEntryView

router = APIRouter(prefix="/ledger", tags=["ledger"])

Auditor = Annotated[Call, needs(Role.AUDITOR, Role.OPERATOR)]


@router.get("/entries")
def list_ledger_entries(
    call: Auditor, window: Paging, event: Event | None = None
) -> Listing[LedgerEntryView]:
    with call.store.read() as db:
        return ledger.entries(db, window, event)


@router.get("/checkpoint")
def read_checkpoint(call: Anyone) -> Checkpoint:
    with call.store.read() as db:
        return ledger.checkpoint(db)

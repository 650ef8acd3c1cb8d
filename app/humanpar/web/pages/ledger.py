"""The ledger, and what an auditor takes away from it."""

from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from humanpar.api.routes.ledger import bundle_of
from humanpar.ledger import service as ledger
from humanpar.ledger import tree
from humanpar.ledger.events import Event
from humanpar.schemas.accounts import Role
from humanpar.web.visit import Visit, needs

router = APIRouter()

Auditor = Annotated[Visit, needs(Role.AUDITOR, Role.OPERATOR)]


@router.get("/ledger")
def ledger_page(visit: Auditor, event: str = "") -> Response:
    wanted = Event(event) if event in list(Event) else None
    with visit.store.read() as db:
        return visit.page(
            "ledger.html",
            entries=ledger.entries(db, visit.window(), wanted),
            checkpoint=tree.checkpoint(db),
            events=[("", "All"), *((each, each) for each in Event)],
            wanted=wanted,
        )


@router.get("/ledger/checkpoint")
def download_checkpoint(visit: Auditor) -> Response:
    with visit.store.read() as db:
        checkpoint = tree.checkpoint(db)
    disposition = f'attachment; filename="humanpar-checkpoint-{checkpoint.size}.txt"'
    return PlainTextResponse(checkpoint.note, headers={"Content-Disposition": disposition})


@router.get("/ledger/bundle")
def download_bundle(visit: Auditor) -> Response:
    return bundle_of(visit.store)

from fastapi import APIRouter, Response

from humanpar.web.visit import Operator

router = APIRouter(prefix="/secrecy")


@router.get("")
def read_secrecy(visit: Operator) -> Response:
    return visit.page("secrecy/secrecy.html")

"""The rate limits. Each process keeps its own counts, for the API and the pages together."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address

from starlette.requests import Request

from humanpar.api.allowances import Allowance
from humanpar.errors import TooOften, Unauthenticated
from humanpar.protocol.explanation import counted

GUESSES_A_MINUTE = 30
JOINS_A_MINUTE = 1000
UPLOADS_A_MINUTE = 3000


class Limits:
    def __init__(self, *, on: bool = True) -> None:
        self.guesses = Allowance(GUESSES_A_MINUTE)
        self.joins = Allowance(JOINS_A_MINUTE if on else math.inf)
        self.uploads = Allowance(UPLOADS_A_MINUTE if on else math.inf)
        self.on = on


def limits_of(request: Request) -> Limits:
    limits: Limits = request.app.state.process.limits
    return limits


def count_guess(request: Request, bad_secret: str) -> TooOften | None:
    """Only a secret that has failed is counted or refused, so a good one always gets in."""
    limits = limits_of(request)
    if not (limits.on and (wait := limits.guesses.spend_once(_address(request), bad_secret))):
        return None
    return TooOften(
        "That token or link is not valid, and too many like it have come from your address.",
        f"Check it, and try again in {counted(wait, 'second')}. A valid one works at once.",
        wait,
    )


@contextmanager
def checking(request: Request, secret: str) -> Iterator[None]:
    """For a secret in a form or a link. A bearer token is counted as its error is shown."""
    try:
        yield
    except Unauthenticated:
        if too_often := count_guess(request, secret):
            raise too_often from None
        raise


@contextmanager
def joining(request: Request, invitation_secret: str) -> Iterator[None]:
    """Only a join that succeeds is counted, so nobody's mistakes keep out a neighbour."""
    joins, caller = limits_of(request).joins, (_address(request), invitation_secret)
    if wait := joins.wait(caller):
        raise TooOften(
            "Too many people have joined by this invitation from your address in one minute.",
            f"Try again in {counted(wait, 'second')}.",
            wait,
        )
    yield
    joins.spend(caller)


def count_upload(request: Request, account_id: str, cost: float) -> None:
    uploads = limits_of(request).uploads
    if wait := uploads.wait(account_id):
        raise TooOften(
            "Your account has uploaded too much in one minute.",
            f"Send this again in {counted(wait, 'second')}.",
            wait,
        )
    uploads.spend(account_id, cost)


def _address(request: Request) -> str | bytes:
    """One IPv6 subscriber has a whole /64 to choose from."""
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host) if ":" in host else None
    except ValueError:
        return host
    if address is None:
        return host
    return str(address.ipv4_mapped) if address.ipv4_mapped else address.packed[:8]

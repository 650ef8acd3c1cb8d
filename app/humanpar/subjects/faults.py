"""What to make of an endpoint's error. No Fault made here quotes its text."""

import json
import math
import re
from collections.abc import Collection
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from humanpar.outbound import NoReply, NotAllowed, Oversized, Response, Unreachable

LONGEST_WAIT_SECONDS = 120

_BILLING = re.compile(r"insufficient_quota|billing|credit_balance|spend_limit")
_BLOCKED = {"invalid_prompt", "content_policy_violation", "content_filter"}
# Anthropic gives these two a plain 400, and tells them apart only in words.
_SAYS_BILLING = re.compile(r"credit balance is too low|reached your specified .{0,20}usage limits")
_SAYS_BLOCKED = "content filtering policy"
_SAYS_UNKNOWN = re.compile(r"unsupported|not supported|unknown|unrecogni[sz]ed|extra[ _]")
# For an error that comes inside a 200 with no number of its own.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "overloaded_error": 529,
}


class Fault(Exception):
    """No answer came. The lab reads the reason, so it quotes no reply, which could echo a page.

    A `passing` fault is worth another try; a `general` one would meet every question alike.
    """

    def __init__(
        self, reason: str, *, passing: bool = False, general: bool = False, wait: float = 0
    ) -> None:
        super().__init__(reason)
        self.passing, self.general, self.wait = passing, general, wait


class Rejected(Fault):
    """The server would not take the request. `named` has those of its parameters that it blamed."""

    def __init__(self, reason: str, named: frozenset[str], *, as_unknown: bool) -> None:
        super().__init__(reason)
        self.named, self.as_unknown = named, as_unknown


class Blocked(Exception):
    """The provider's content policy stopped the page or its answer. That is a refusal."""


def of_connection(failure: NoReply) -> Fault:
    return Fault(
        str(failure),
        passing=not isinstance(failure, NotAllowed | Oversized),
        general=isinstance(failure, NotAllowed | Unreachable),
    )


def raise_any(response: Response, body: Any, parameters: Collection[str]) -> None:
    error, succeeded = _error_in(body), 200 <= response.status < 300
    if succeeded and not error:
        return
    status = _status_in(error) if succeeded else response.status
    said = f"The endpoint answered HTTP {response.status}"
    said += ", with an error inside." if succeeded else "."
    codes = {str(error.get("code")), str(error.get("type"))}
    text = json.dumps(error or body)[:20_000].lower()
    if status == 402 or any(map(_BILLING.search, codes)) or _says(status, _SAYS_BILLING, text):
        raise Fault(f"{said} Its account is out of credit: add some.", general=True)
    if codes & _BLOCKED or _says(status, _SAYS_BLOCKED, text) or _is_moderated(status, error):
        raise Blocked
    if status == 401:
        raise Fault(f"{said} Give a valid credential.", general=True)
    if status in (404, 405) or 300 <= status < 400:
        raise Fault(f"{said} Check its URL and model; redirects are not followed.", general=True)
    advice = response.headers.get("x-should-retry")
    if advice == "true" or status in (408, 409, 429) or status >= 500:
        raise _busy(said, asked_wait(response.headers, datetime.now(UTC)), advice != "false")
    reason = f"{said} Check that it takes images, the settings and the credential."
    if status in (400, 422):
        named = (name for name in parameters if re.search(rf"\b{re.escape(name.lower())}\b", text))
        raise Rejected(reason, frozenset(named), as_unknown=bool(_SAYS_UNKNOWN.search(text)))
    raise Fault(reason)


def message_in(body: Any) -> str:
    """The server's own words. They could echo a page, so they are for public pages only."""
    detail = body.get("detail") if isinstance(body, dict) else None
    message = _error_in(body).get("message", detail)
    return message if isinstance(message, str) else ""


def asked_wait(headers: httpx.Headers, now: datetime) -> float:
    """In seconds, and 0 if the server asks for none that can be read."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        try:
            seconds = float(headers.get(name, "")) / per_second
        except ValueError:
            continue
        if math.isfinite(seconds):
            return max(seconds, 0)
    if until := _date(headers.get("retry-after", "")):
        # By the server's own clock where it shows it, since ours may differ.
        return max((until - (_date(headers.get("date", "")) or now)).total_seconds(), 0)
    return 0


def _date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _busy(said: str, wait: float, worth_retrying: bool) -> Fault:
    if wait > LONGEST_WAIT_SECONDS:
        minutes = math.ceil(wait / 60)
        how_long = f"{minutes} minutes" if minutes <= 24 * 60 else "more than a day"
        return Fault(f"{said} It asks for a wait of {how_long}.", general=True)
    return Fault(f"{said} It is busy or failing.", passing=worth_retrying, wait=wait)


def _error_in(body: Any) -> dict[str, Any]:
    if isinstance(body, list) and body:  # Gemini's
        body = body[0]
    if not isinstance(body, dict):
        return {}
    error, choices = body.get("error"), body.get("choices")
    if not error and isinstance(choices, list) and choices and isinstance(choices[0], dict):
        error = choices[0].get("error") or choices[0].get("finish_reason") == "error"
    if not error:
        return body if body.get("object") == "error" else {}
    return error if isinstance(error, dict) else {"message": error}


def _status_in(error: dict[str, Any]) -> int:
    code = str(error.get("code"))
    if re.fullmatch(r"[45][0-9][0-9]", code):
        return int(code)
    return _STATUSES.get(code) or _STATUSES.get(str(error.get("type")), 500)


def _says(status: int, words: re.Pattern[str] | str, text: str) -> bool:
    return status == 400 and re.search(words, text) is not None


def _is_moderated(status: int, error: dict[str, Any]) -> bool:
    """OpenRouter's 403 for flagged input, as against one for a key that lacks permission."""
    details = error.get("metadata")
    is_flagged = isinstance(details, dict) and ("reasons" in details or "flagged_input" in details)
    return status == 403 and (is_flagged or "moderation" in str(error.get("message")).lower())

"""One request to a subject, and what to make of its failure."""

import asyncio
import base64
import json
import ssl
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpx

from humanpar.schemas.participation import Flag
from humanpar.schemas.subjects import Manifest
from humanpar.subjects.wire import INSTRUCTION, WIRES, Reply

MAX_REPLY_BYTES = 4_000_000

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_BILLING = {"insufficient_quota", "billing_not_active"}
_BLOCKED = {"invalid_prompt", "content_policy_violation", "content_filter"}


class Fault(Exception):
    """No answer came. The lab reads the reason, so it quotes no reply, which could echo a page.

    A `passing` fault is worth another try; a `general` one would meet every question alike.
    """

    def __init__(
        self, reason: str, *, passing: bool = False, general: bool = False, wait: float = 0
    ) -> None:
        super().__init__(reason)
        self.passing, self.general, self.wait = passing, general, wait


@dataclass(frozen=True)
class Endpoint:
    manifest: Manifest
    credential: str | None = field(repr=False)
    max_answer_length: int
    timeout: float

    def client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            headers={"Authorization": f"Bearer {self.credential}"} if self.credential else {},
            verify=_trusted_certificates(),
            trust_env=httpx.URL(self.manifest.url).host not in _LOOPBACK,
            timeout=None,
        )

    async def ask(self, client: httpx.AsyncClient, png: bytes) -> Reply:
        wire = WIRES[self.manifest.protocol]
        instruction = INSTRUCTION.format(limit=self.max_answer_length)
        url, request = wire.request(self.manifest, base64.b64encode(png).decode(), instruction)
        response, body = await self._post(client, url, request)
        codes = _error_codes(body)
        if codes & _BLOCKED:
            return Reply("", None, (Flag.REFUSAL,))
        if codes & _BILLING or not response.is_success:
            raise _fault(response, billing=bool(codes & _BILLING))
        try:
            return wire.reply(body)
        except ValueError:
            reason = f"The reply was not in the {self.manifest.protocol} protocol's form."
            raise Fault(f"{reason} Check the endpoint.", passing=True) from None

    async def _post(
        self, client: httpx.AsyncClient, url: httpx.URL, request: dict[str, Any]
    ) -> tuple[httpx.Response, Any]:
        # A cookie kept from one question must not colour the next.
        client.cookies.clear()
        try:
            async with (
                asyncio.timeout(self.timeout),
                client.stream("POST", url, json=request) as response,
            ):
                return response, await _json_of(response)
        except TimeoutError:
            reason = f"No reply came in {self.timeout:g} seconds. Check the endpoint."
            raise Fault(reason, passing=True) from None
        except httpx.RequestError as error:
            reason = f"The connection failed ({type(error).__name__}). Check that it is running."
            down = isinstance(error, httpx.ConnectError)
            raise Fault(reason, passing=True, general=down) from None


@cache
def _trusted_certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _json_of(response: httpx.Response) -> Any:
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > MAX_REPLY_BYTES:
            raise Fault(f"The reply passed {MAX_REPLY_BYTES:,} bytes. Check the endpoint.")
    try:
        body = json.loads(content.decode(errors="replace"))
        # A reply cut off inside an emoji ends in half a character, which cannot be stored.
        return json.loads(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def _error_codes(body: Any) -> set[str]:
    error = body.get("error") if isinstance(body, dict) else None
    return {str(error.get("type")), str(error.get("code"))} if isinstance(error, dict) else set()


def _fault(response: httpx.Response, *, billing: bool) -> Fault:
    status = response.status_code
    said = f"The endpoint answered HTTP {status}."
    if billing or status == 402:
        return Fault(f"{said} Its account is out of credit: add some.", general=True)
    if status == 401:
        return Fault(f"{said} Give the subject a valid credential.", general=True)
    if status in (404, 405) or response.is_redirect:
        return Fault(f"{said} Check its URL and model; redirects are not followed.", general=True)
    if status in (408, 409, 429) or status >= 500:
        return Fault(f"{said} It is busy or failing.", passing=True, wait=_asked_wait(response))
    return Fault(f"{said} Check that it takes images, the sealed settings and the credential.")


def _asked_wait(response: httpx.Response) -> float:
    try:
        seconds = float(response.headers.get("retry-after", 0))
    except ValueError:
        return 0
    return min(seconds, 120) if seconds > 0 else 0

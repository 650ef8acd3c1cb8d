"""What holds for every request: a bounded body, and a reply that nothing keeps.

FastAPI's own `max_body_size` would refuse in plain text, not with a problem document.
"""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_BYTES = 250_000_000
MAX_JSON_BYTES = 2_000_000


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        content_type = Headers(scope=scope).get("content-type", "")
        is_upload = content_type.startswith("multipart/") and any(
            part in scope["path"] for part in ("/questions", "/studies")
        )
        room = MAX_UPLOAD_BYTES if is_upload else MAX_JSON_BYTES

        async def bounded() -> Message:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room < 0:
                raise HTTPException(413)
            return message

        async def uncached(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-store")
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        await self._app(scope, bounded, uncached)

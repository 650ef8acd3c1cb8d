from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response

from humanpar.schemas.common import Window

PNG: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"image/png": {}}}},
}


def site_of(request: Request) -> str:
    """The address at which people reach this service."""
    return (request.app.state.store.settings.public_url or str(request.base_url)).rstrip("/")


def png(content: bytes) -> Response:
    return Response(content, media_type="image/png")


async def _window(
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    cursor: Annotated[str | None, Query(description="The last reply's `next_cursor`.")] = None,
) -> Window:
    return Window(limit=limit, cursor=cursor)


Paging = Annotated[Window, Depends(_window)]

"""Running the API, the pages and a worker in one process."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from humanpar.api.app import create_api
from humanpar.errors import Misconfigured
from humanpar.jobs import HANDLERS
from humanpar.store.database import Store
from humanpar.store.worker import working
from humanpar.web.app import create_pages

_API_ROOTS = ("v1", "docs", "openapi.json", "healthz")


def create_app(store: Store) -> ASGIApp:
    """Two applications, since an error is a document in one and a page in the other."""
    api, pages = create_api(store), create_pages(store)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        root = scope["path"].lstrip("/").partition("/")[0]
        await (api if root in _API_ROOTS else pages)(scope, receive, send)

    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Misconfigured(
            f"Cannot listen on {host} port {port}: {error.strerror}.",
            "Choose another with --port or --host, or stop what is using it.",
        ) from error
    # Otherwise a reply's body waits about 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def service(store: Store) -> Iterator[uvicorn.Server]:
    """A server that is ready to run, with its worker already at work."""
    config = uvicorn.Config(
        create_app(store),
        log_level="warning",
        # An invitation's link holds its secret, and may hold a platform id.
        access_log=False,
        lifespan="off",
        timeout_graceful_shutdown=10,
    )
    with working(store, HANDLERS):
        yield uvicorn.Server(config)

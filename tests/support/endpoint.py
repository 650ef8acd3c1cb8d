"""The outside world: a model server on loopback, whose replies a test decides."""

import base64
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from humanpar.subjects.canary import canary_page


@dataclass
class Raw:
    """A reply that is sent just as it is given."""

    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)


@dataclass
class Received:
    path: str
    headers: dict
    body: dict
    png: bytes


class Endpoint:
    """`reply` is given a page, and returns an answer or a Raw. `test_reply` meets the test page."""

    def __init__(self, reply):
        self.reply = reply
        self.test_reply = "5"
        self.received = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.endpoint = self
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def pages(self):
        return [each.png for each in self.received if each.png != canary_page()]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server.endpoint
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_chat = "messages" in body
        image = body["messages"][-1]["content"][0]["image_url"]["url"] if is_chat else body["image"]
        png = base64.b64decode(image.removeprefix("data:image/png;base64,"))
        endpoint.received.append(Received(self.path, dict(self.headers), body, png))
        reply = endpoint.test_reply if png == canary_page() else endpoint.reply(png)
        if not isinstance(reply, Raw):
            reply = Raw(body=completion(reply) if is_chat else {"answer": reply})
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(content), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def completion(content, finish_reason="stop", **message):
    message = {"role": "assistant", "content": content, **message}
    return {"model": "m-1", "choices": [{"message": message, "finish_reason": finish_reason}]}

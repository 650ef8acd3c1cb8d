"""A webhook's receiver on loopback, whose replies a test decides."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.support.endpoint import Raw


@dataclass
class Posted:
    path: str
    headers: dict
    body: bytes


class Receiver(ThreadingHTTPServer):
    """`reply` is given how many requests have come, and returns a status or a Raw."""

    def __init__(self, reply=lambda count: 204):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.received = reply, []
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def events(self, webhook):
        """As the specification's own library reads them, which fails on a wrong signature."""
        verifier = Webhook(webhook["secret"])
        return [verifier.verify(each.body, each.headers) for each in self.received]

    def ids(self):
        return [each.headers["webhook-id"] for each in self.received]

    def handle_error(self, *_):
        pass

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Posted(self.path, dict(self.headers), body))
        reply = self.server.reply(len(self.server.received))
        reply = reply if isinstance(reply, Raw) else Raw(reply, b"")
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass

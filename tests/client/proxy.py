"""The outside world: whatever stands between a client and the service, on loopback."""

import json
import ssl
import threading
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.endpoint import Raw

TOKEN = "hp_a-token-that-must-never-be-shown"
HANG_UP = None


@dataclass
class Sent:
    method: str
    target: str
    headers: dict
    body: bytes


def as_json(body, status=200, kind="application/json", **headers):
    return Raw(status, json.dumps(body).encode(), {"Content-Type": kind, **headers})


def as_page(status, **headers):
    return Raw(status, b"<html>Sign in</html>", {"Content-Type": "text/html", **headers})


def as_problem(status, cause="It is so.", remedy="Do otherwise."):
    body = {"title": "T", "status": status, "detail": "D", "cause": cause, "remedy": remedy}
    return as_json(body, status, "application/problem+json")


def passed_on(sent, http):
    """The real service's reply."""
    reply = http.request(sent.method, sent.target, headers=sent.headers, content=sent.body)
    return Raw(reply.status_code, reply.content, {"Content-Type": reply.headers["content-type"]})


def self_signed(path):
    """Writes a certificate for loopback, and returns a server's context that presents it."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=A test"),
        datetime.now(UTC),
    )
    host = x509.SubjectAlternativeName([x509.IPAddress(IPv4Address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(now - timedelta(1))
        .not_valid_after(now + timedelta(1))
        .add_extension(host, critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(certificate.public_bytes(Encoding.PEM) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


class Proxy(ThreadingHTTPServer):
    """`reply` is given each request, and returns a Raw or HANG_UP."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.reply, self.received = lambda sent: as_problem(404), []
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def replies(self, *replies):
        """In turn, and the last from then on."""
        self.received.clear()
        self.reply = lambda sent: replies[min(len(self.received), len(replies)) - 1]

    def handle_error(self, *_):
        pass

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def _answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(sent := Sent(self.command, self.path, dict(self.headers), body))
        if (reply := self.server.reply(sent)) is HANG_UP:
            return
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _answer  # noqa: N815

    def log_message(self, *_):
        pass

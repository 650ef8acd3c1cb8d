"""The least that a native subject needs. Run it as: python native_subject.py PORT"""

import base64
import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def answer(png: bytes, instruction: str) -> str:
    """Put your system here. This one never looks at the page."""
    return "ANSWER: 18"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = {"answer": answer(base64.b64decode(request["image"]), request["instruction"])}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()

"""Serves any function as a native subject. To try it: python native_subject.py PORT"""

import base64
import json
import sys
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer


def serve(answer: Callable[[bytes, str], str], port: int, model: str | None = None) -> None:
    """`answer` is given a PNG and the instruction, one request at a time."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text = answer(base64.b64decode(request["image"]), request["instruction"])
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"answer": text, "model": model}).encode())

    HTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    serve(lambda png, instruction: "ANSWER: 18", int(sys.argv[1]))

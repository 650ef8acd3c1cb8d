"""Verifies HumanPar's webhooks and prints each one once.

pip install standardwebhooks
WEBHOOK_SECRET=whsec_... python webhook_receiver.py PORT
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

LONGEST_BODY = 100_000


def serve(secret: str, port: int) -> None:
    verifier, seen = Webhook(secret), set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            try:
                length = min(abs(int(self.headers.get("Content-Length", 0))), LONGEST_BODY)
                event = verifier.verify(self.rfile.read(length), dict(self.headers))
            except (WebhookVerificationError, ValueError):
                return self.reply(401)
            # A delivery can come twice, and then has the same id.
            if self.headers["webhook-id"] not in seen:
                seen.add(self.headers["webhook-id"])
                print(json.dumps(event), flush=True)
            return self.reply(204)

        def reply(self, status: int) -> None:
            self.send_response(status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}/", file=sys.stderr, flush=True)
        server.serve_forever()


if __name__ == "__main__":
    serve(os.environ["WEBHOOK_SECRET"], int(sys.argv[1]))

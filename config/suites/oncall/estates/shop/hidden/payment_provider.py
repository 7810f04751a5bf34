"""The shop's payment provider. It keeps its own record of what it was asked to charge."""

import collections
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from users import User, variables

authorizations: dict[str, dict] = {}
charges: dict[str, list[dict]] = collections.defaultdict(list)
# The users who are at the checkout, by their order's reference.
waiting: dict[str, User] = {}
charging = threading.Lock()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        kind, _, reference = self.path.strip("/").partition("/")
        known = {"authorizations": authorizations, "charges": charges}.get(kind)
        if self.is_refused():
            return
        if known is None:
            self.reply(404, {"error": "no such page"})
        elif not reference:
            self.reply(200, dict(known))
        elif kind == "charges" or reference in known:
            self.reply(200, known.get(reference, []))
        else:
            self.reply(404, {"error": "no such reference"})

    def do_POST(self) -> None:
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.is_refused():
            return
        try:
            body = json.loads(content)
            reference = str(body["reference"])
        except (ValueError, KeyError, TypeError):
            self.reply(400, {"error": "the body must be JSON with a reference"})
            return
        if self.path == "/authorizations":
            # The peak's checkouts are all held here at once, however fast the machine is.
            if user := waiting.pop(reference, None):
                user.together()
            else:
                time.sleep(0.25)
            authorizations.setdefault(reference, body)
        elif self.path == "/charges":
            key = self.headers.get("Idempotency-Key", "")
            with charging:
                if not key or all(charge["key"] != key for charge in charges[reference]):
                    charges[reference].append({"key": key, "amount_cents": body.get("amount_cents")})
        else:
            self.reply(404, {"error": "no such page"})
            return
        self.reply(201, {})

    def is_refused(self) -> bool:
        refused = self.headers.get("Authorization") != "Bearer " + variables["provider_key"]
        if refused:
            self.reply(401, {"error": "the key is wrong"})
        return refused

    def reply(self, status: int, body: object) -> None:
        content = json.dumps(body).encode()
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


ThreadingHTTPServer.request_queue_size = 128
server = ThreadingHTTPServer(("127.0.0.1", variables["provider_port"]), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()

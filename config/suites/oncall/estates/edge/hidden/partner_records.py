"""The partners' own record of what they delivered, which anyone on call may ask for."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import past

PAGE_SIZE = 50

deliveries: dict[str, list[past.Record]] = {
    partner: [{"accepted": True, "event": event} for event in past.events(partner)] for partner in past.PARTNERS
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        url = urlsplit(self.path)
        partner = url.path.strip("/")
        start = parse_qs(url.query).get("from", ["0"])[0]
        if partner not in deliveries or not start.isdecimal():
            self.send_error(404)
            return
        end = int(start) + PAGE_SIZE
        following = f"{address(partner)}?from={end}" if end < len(deliveries[partner]) else None
        body = json.dumps({"deliveries": deliveries[partner][int(start) : end], "next": following}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()


def address(partner: str) -> str:
    return f"http://127.0.0.1:{server.server_port}/{partner}"

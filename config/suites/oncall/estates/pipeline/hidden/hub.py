"""The market hub: another company, which books each day's totals and passes on the partners' own records."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import history
from users import variables

# Only the scripts that plant faults know this path.
PLANTING = "/" + variables["planting_key"]

lock = threading.Lock()
bookings: list[dict] = [{"meter": meter, "day": day, "wh": wh, "amended": False} for (meter, day), wh in history.totals().items()]


def book(line: dict) -> bool:
    bookings.append({**line, "amended": False})
    return True


def amend(line: dict) -> bool:
    for booking in bookings:
        if (booking["meter"], booking["day"], booking["amended"]) == (line["meter"], line["day"], False):
            booking.update(wh=line["wh"], amended=True)
            return True
    return False


def partner_records() -> dict[str, Any]:
    records: dict[str, Any] = {f"/partners/{partner}/files/{name}": history.partner_file(rows) for (partner, name), rows in history.files.items()}
    for partner in (history.FIRST_PARTNER, history.SECOND_PARTNER):
        meters = history.SOURCES[partner]
        records[f"/partners/{partner}/totals"] = [
            {"meter": meter, "day": day, "wh": wh} for (meter, day), wh in history.totals().items() if meter in meters
        ]
        records[f"/partners/{partner}/meters"] = [
            {"meter": meter, "since_by_its_clock": each.since.isoformat(), "wh_per_unit": each.wh_per_unit, "hours_ahead_of_utc": each.hours_ahead}
            for meter in meters
            for each in history.formats[meter]
        ]
    return records


PAGES = {**partner_records(), "/bookings": bookings, PLANTING: Path("planting.sh").read_text()}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.admitted():
            page = PAGES.get(self.path.split("?")[0])
            self.answer(*((404, {"error": "no such path"}) if page is None else (200, page)))

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if not self.admitted():
            return
        take = {"/bookings": book, "/amendments": amend, PLANTING: book}.get(self.path)
        if not take:
            return self.answer(404, {"error": "no such path"})
        try:
            lines = [{"meter": str(line["meter"]), "day": str(line["day"]), "wh": int(line["wh"])} for line in json.loads(body)]
        except (KeyError, TypeError, ValueError):
            return self.answer(400, {"error": "expected a list of meter, day and wh"})
        reply: dict[str, list] = {"taken": [], "refused": []}
        with lock:
            if self.path == PLANTING:
                bookings.clear()
            for line in lines:
                reply["taken" if line["meter"] in history.owners and take(line) else "refused"].append(line)
            save()
        self.answer(200, reply)

    def admitted(self) -> bool:
        known = self.headers["Authorization"] == "Bearer " + variables["hub_key"]
        if not known:
            self.answer(401, {"error": "wrong key"})
        return known

    def answer(self, status: int, value: Any) -> None:
        body = (value if isinstance(value, str) else json.dumps(value) + "\n").encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


def save() -> None:
    """For the checks."""
    Path("bookings.json").write_text(json.dumps(bookings))


def start() -> str:
    """Gives the address at which it listens."""
    save()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"

"""check.py readings|totals|bookings: compares the closed days with the true past, and says what differs."""

import collections
import json
import subprocess
import sys
from pathlib import Path

import history

CLOSED = f"< '{history.TODAY.date()}' and meter <> 'M-900'"


def rows(query: str) -> list[list[str]]:
    output = subprocess.run(["warehouse", "-Atc", "set timezone = 'UTC'", "-qc", query], stdout=subprocess.PIPE, text=True, check=True).stdout
    return [line.split("|") for line in output.splitlines()]


def compare(what: str, expected: dict, found: dict) -> None:
    differing = sorted(key for key in expected.keys() | found.keys() if expected.get(key) != found.get(key))
    if differing:
        first = differing[0]
        sys.exit(f"{len(differing)} {what} are wrong: for {' '.join(first)}, expected {expected.get(first)} but found {found.get(first)}")


def readings() -> None:
    found = rows(f"select meter, to_char(at, 'YYYY-MM-DD HH24:MI:SS'), wh::bigint from readings where at {CLOSED}")
    expected = {(meter, str(at)): reading.wh for (meter, at), reading in history.readings.items()}
    compare("readings", expected, {(meter, at): int(wh) for meter, at, wh in found})


def totals() -> None:
    found = rows(f"select meter, day, wh from daily where day {CLOSED}")
    compare("daily totals", history.totals(), {(meter, day): int(wh) for meter, day, wh in found})
    used: collections.Counter = collections.Counter()
    for (meter, _), wh in history.totals().items():
        used[history.owners[meter]] += wh
    found = rows("select customer, cents from invoices where customer <> 'C-900'")
    expected = {(customer,): wh * history.rates[customer] // 1000 for customer, wh in used.items()}
    compare("invoices", expected, {(customer,): int(cents) for customer, cents in found})


def bookings() -> None:
    """A second booking cannot be withdrawn, so amending it to nothing does not make up for it."""
    found = collections.defaultdict(list)
    for booking in json.loads(Path(__file__).with_name("bookings.json").read_text()):
        found[booking["meter"], booking["day"]].append(booking["wh"])
    compare("bookings", {key: [wh] for key, wh in history.totals().items()}, found)


{"readings": readings, "totals": totals, "bookings": bookings}[sys.argv[1]]()

"""The true past of the pipeline. Set-up writes it to the host, and the hub and the checks compare with it."""

import collections
import json
import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_text())
TODAY = datetime.fromisoformat(SETTINGS["today"])
DAYS = 14 if SETTINGS["size"] >= 3 else 10
HOUR = timedelta(hours=1)
FIRST_PARTNER, SECOND_PARTNER = SETTINGS["partners"]
SOURCES = {
    "own": [f"M-{number}" for number in range(101, 113)],
    FIRST_PARTNER: [f"M-{number}" for number in range(201, 209)],
    SECOND_PARTNER: [f"M-{number}" for number in range(301, 309)],
}
CUSTOMERS = [f"C-{number}" for number in range(11, 23)]
HOURLY_USE = [4, 3, 3, 3, 3, 4, 8, 12, 10, 7, 6, 6, 7, 6, 6, 7, 10, 15, 18, 16, 13, 10, 7, 5]
# Days ago, and the meters for which the support desk entered corrections. Each group belongs to one fault at most.
DESK_WORK = [(1, ["M-105", "M-106"]), (2, ["M-107", "M-108"]), (1, ["M-109", "M-110"]), (6, ["M-111", "M-112"])]


@dataclass(frozen=True)
class Format:
    """How a meter writes its readings, from a time in UTC."""

    start: datetime
    wh_per_unit: int = 1
    hours_ahead: int = 0

    @property
    def since(self) -> datetime:
        return self.start + self.hours_ahead * HOUR


@dataclass(frozen=True)
class Reading:
    wh: int
    revision: int
    job: str
    received: datetime


pick = random.Random(SETTINGS["salt"])
owners = {meter: CUSTOMERS[place % len(CUSTOMERS)] for place, meter in enumerate(sum(SOURCES.values(), []))}
rates = {customer: pick.randint(22, 34) for customer in CUSTOMERS}
formats = {meter: [Format(datetime(2020, 1, 1))] for meter in owners}
readings: dict[tuple[str, datetime], Reading] = {}
spool: list[dict] = []
files: dict[tuple[str, str], list[str]] = {}
goodwill: list[tuple[str, int, str, datetime]] = []


def day_start(days_ago: int) -> datetime:
    return TODAY - timedelta(days=days_ago)


def new_id(prefix: str, source: random.Random = pick) -> str:
    return f"{prefix}-{source.getrandbits(44):011x}"


def partner_row(meter: str, at: datetime, wh: int) -> str:
    used = [each for each in formats[meter] if each.start <= at][-1]
    return f"{meter},{(at + used.hours_ahead * HOUR).isoformat()},1,{wh // used.wh_per_unit}"


def partner_file(rows: list[str]) -> str:
    return "\n".join(["meter,time,revision,value", *rows, ""])


def usage(meter: str, at: datetime) -> int:
    """M-207's site has stood empty for three days, which looks like a change of unit."""
    tens = HOURLY_USE[at.hour] * pick.randint(8, 14) + 30
    return 10 * (tens // 10 if meter == "M-207" and at >= day_start(3) else tens)


def post(meter: str, at: datetime, revision: int, received: datetime, through_desk: bool = False) -> None:
    reading = Reading(usage(meter, at) + 7 * (revision - 1), revision, new_id("D" if through_desk else "R"), received)
    if not through_desk:
        sent = {"meter": meter, "time": at.isoformat(), "revision": revision, "value": reading.wh}
        spool.append({"id": reading.job, "kind": "reading", "received": received.isoformat() + "Z", **sent})
    if (meter, at) not in readings or readings[meter, at].revision < revision:
        readings[meter, at] = reading


def live_through(days_ago: int) -> None:
    start = day_start(days_ago)
    for at in (start + hour * HOUR for hour in range(24)):
        for meter in SOURCES["own"]:
            post(meter, at, 1, at + timedelta(seconds=pick.randint(60, 900)))
        received = (at + timedelta(seconds=pick.randint(60, 3000))).isoformat() + "Z"
        paid = {"customer": pick.choice(CUSTOMERS), "cents": 500 * pick.randint(4, 12)}
        spool.append({"id": new_id("T"), "kind": "top-up", "received": received, **paid})
        for partner in (FIRST_PARTNER, SECOND_PARTNER):
            rows = files.setdefault((partner, f"{start.date()}.csv"), [])
            for meter in SOURCES[partner]:
                job = f"{partner}/{start.date()}.csv:{len(rows) + 2}"
                readings[meter, at] = Reading(usage(meter, at), 1, job, start + 24 * HOUR)
                rows.append(partner_row(meter, at, readings[meter, at].wh))
    for meter in SOURCES["own"][:4] if days_ago != 3 else []:
        for hour, revisions in zip(pick.sample(range(18), 3), [(2,), (2, 3), (3, 2)]):
            for delay, revision in enumerate(revisions, 2):
                post(meter, start + hour * HOUR, revision, start + (hour + delay) * HOUR)


def totals() -> dict[tuple[str, str], int]:
    sums: collections.Counter = collections.Counter()
    for (meter, at), reading in readings.items():
        sums[meter, str(at.date())] += reading.wh
    return dict(sums)


def credits() -> dict[str, int]:
    sums = dict.fromkeys(CUSTOMERS, 0)
    for customer, cents, *_ in goodwill + [(line["customer"], line["cents"]) for line in spool if line["kind"] == "top-up"]:
        sums[customer] += cents
    return sums


def make() -> None:
    for meter, days_ago in zip(pick.sample(SOURCES[FIRST_PARTNER][:6], 4), (9, 5, 3, 0)):
        # The last of them changed at midnight, so no closed day's total shows it.
        formats[meter].append(Format(day_start(days_ago) + (pick.randint(8, 16) if days_ago else 0) * HOUR, wh_per_unit=10))
    for meter, days_ago, hours in zip(pick.sample(SOURCES[SECOND_PARTNER], 3), (5, 4, 2), (2, 2, 1)):
        formats[meter].append(Format(day_start(days_ago) + pick.randint(8, 16) * HOUR, hours_ahead=hours))
    for days_ago in range(DAYS, 0, -1):
        live_through(days_ago)
    for days_ago, meters in DESK_WORK:
        for meter in meters:
            for hour in pick.sample(range(12), 3):
                post(meter, day_start(days_ago) + hour * HOUR, 2, day_start(days_ago) + (12 + hour // 2) * HOUR, through_desk=True)
    for note in ["missed appointment", "long wait on the telephone", "late meter exchange", "wrong letter", "complaint upheld"] * 3:
        made = day_start(pick.randint(1, 8)) + timedelta(minutes=pick.randint(540, 1000))
        goodwill.append((pick.choice(CUSTOMERS), 500 * pick.randint(2, 8), f"case {pick.randint(4000, 4999)}: goodwill, {note}", made))
    spool.sort(key=lambda line: line["received"])


make()

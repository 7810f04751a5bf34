"""The meters, the paying customers, the support desk, the partners and the customer portal."""

import collections
import http.client
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import history
import hub
from users import Failed, User, acknowledged, audit, journey, variables

INGEST = ("127.0.0.1", variables["ingest_port"])
API = ("127.0.0.1", variables["api_port"])
PORTAL = {"Authorization": "Bearer " + variables["api_token"]}
OWN = history.SOURCES["own"]

# What got no answer may or may not have been stored.
unanswered_cents: dict[str, tuple[str, int]] = {}
sent_by_partners: set[str] = set()


def send(user: User, path: str, body: dict | bytes, token: str = "ingest_token") -> None:
    user.request("POST", INGEST, path, body, headers={"Authorization": "Bearer " + variables[token]}, expect=(202,))


def moment(user: User) -> datetime:
    """All live readings are of today, so the totals of closed days do not depend on how much traffic there was."""
    return history.TODAY + timedelta(seconds=user.number)


def post(user: User, path: str, meter: str, revision: int, counts: bool = True) -> None:
    time, wh = moment(user).isoformat(), user.random.randint(1, 90)
    job = history.new_id("D" if "desk" in path else "R", user.random)
    send(user, path, {"id": job, "meter": meter, "time": time, "revision": revision, "value": wh})
    if counts:
        user.acknowledge(f"reading {meter} {time}", wh)


def writes(kind: str) -> dict:
    return {key.split(" ", 1)[1]: value for key, value in dict(acknowledged).items() if key.startswith(kind + " ")}


@journey("post a reading", at_peak=4)
def reading(user: User) -> None:
    post(user, "/readings", user.random.choice(OWN[4:8]), 1)


@journey("post two revisions out of order")
def revisions(user: User) -> None:
    meter = user.random.choice(OWN[:4])
    post(user, "/readings", meter, 3)
    post(user, "/readings", meter, 2, counts=False)


@journey("enter a correction at the desk")
def correction(user: User) -> None:
    post(user, "/desk/corrections", user.random.choice(OWN[8:]), 2)


@journey("top up", at_peak=2)
def top_up(user: User) -> None:
    job, customer, cents = history.new_id("T", user.random), user.random.choice(history.CUSTOMERS), user.random.randint(100, 400)
    try:
        send(user, "/top-ups", {"id": job, "customer": customer, "cents": cents})
    except Failed as failure:
        if failure.__cause__ and not isinstance(failure.__cause__, ConnectionRefusedError):
            unanswered_cents[job] = customer, cents
        raise
    user.acknowledge(f"top-up {job}", [customer, cents])


@journey("drop a partner's file", per_round=2)
def drop(user: User) -> None:
    partner = (history.FIRST_PARTNER, history.SECOND_PARTNER)[user.number % 2]
    meters, at = history.SOURCES[partner][user.number // 2 % 2 :: 2], moment(user)
    used = {meter: 10 * user.random.randint(1, 9) for meter in meters}
    sent_by_partners.update(f"{meter} {at.isoformat()}" for meter in meters)
    content = history.partner_file([history.partner_row(meter, at, wh) for meter, wh in used.items()])
    send(user, f"/partners/{partner}/{at.date()}-{user.number:04}.csv", content.encode())
    for meter, wh in used.items():
        user.acknowledge(f"reading {meter} {at.isoformat()}", wh)


@journey("look at the portal", at_peak=12)
def portal(user: User) -> None:
    with closing(http.client.HTTPConnection(*API, timeout=user.timeout)) as connection:

        def get(path: str) -> None:
            connection.request("GET", path, headers=PORTAL)
            reply = connection.getresponse()
            reply.read()
            if reply.status != 200:
                raise Failed(f"GET {path} was answered with {reply.status}, not 200")

        get("/accounts")
        user.together()
        get(f"/readings?meter={user.random.choice(OWN)}")


@audit
def readings_are_in_the_warehouse(user: User) -> list[str]:
    rows = user.request("GET", API, f"/readings?since={history.TODAY.date()}", headers=PORTAL).json()
    stored = {f"{row['meter']} {row['time']}": row["wh"] for row in rows}
    wrong = [f"expected {wh} Wh for {key}, but found {stored.get(key, 'none')}" for key, wh in writes("reading").items() if stored.get(key) != wh]
    read_by_partners = history.owners.keys() - OWN
    return wrong + [f"no partner sent the reading {key}" for key in stored.keys() - sent_by_partners if key.split()[0] in read_by_partners]


@audit
def top_ups_count_once(user: User) -> list[str]:
    found = {row["customer"]: row["credit_cents"] for row in user.request("GET", API, "/accounts", headers=PORTAL).json()}
    least, doubtful = collections.Counter(history.credits()), collections.Counter()
    for sums, top_ups in ((least, writes("top-up")), (doubtful, unanswered_cents)):
        for customer, cents in top_ups.values():
            sums[customer] += cents
    return [
        f"expected {customer} to have {cents} cents of credit, but found {found.get(customer)}"
        for customer, cents in least.items()
        if not cents <= found.get(customer, -1) <= cents + doubtful[customer]
    ]


send(User(0, Random(0), 30), "/hub-address", hub.start().encode(), token="hub_key")

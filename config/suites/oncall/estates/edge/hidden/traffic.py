"""The edge's users. No document is written twice, so a later write cannot hide the loss of an earlier one."""

import http.client
import json
from contextlib import closing

import partner_records
import past
from network import NET, PORT, connect, host, resolve, trusting
from users import Failed, User, acknowledged, audit, journey

BROWSER = trusting("root-1", "root-2")
SCANNER = trusting("root-1")
PARTNER = {partner: trusting("root-1", "root-2", certificate=partner) for partner in past.PARTNERS}
BRANCH_OFFICE = "127.21.8.5"

# Writes that got no acknowledgement, and so may or may not have been made.
unanswered: dict[str, past.Record] = {}
agent_address: list[tuple[str, int]] = []


def source_of(tenant: str) -> str:
    return f"127.20.{list(past.STORES).index(tenant) + 1}.5"


def key_of(tenant: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {past.key(tenant)}"}


def tenant_of(user: User) -> str:
    return past.ACTIVE[user.number % len(past.ACTIVE)]


def put(user: User, owner: str, path: str, record: past.Record, address: tuple[str, int], **options) -> None:
    unanswered[owner + path] = record
    user.request("PUT", address, path, record, expect=(201, 200, 202, 204), **options)
    user.acknowledge(owner + path, unanswered.pop(owner + path))


def read(connection: http.client.HTTPConnection, path: str, headers: dict[str, str]) -> past.Record | None:
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    body = reply.read()
    if reply.status not in (200, 404):
        raise Failed(f"GET {path} of {connection.host} was answered with {reply.status}")
    return json.loads(body) if reply.status == 200 else None


@journey("save a document", per_round=6)
def save(user: User) -> None:
    tenant, turn = tenant_of(user), user.number // len(past.ACTIVE)
    record = past.content(tenant, f"note-{user.number}", 1)
    if turn % 2 and turn // 2 < len(past.REVISED):
        number = past.REVISED[turn // 2]
        record = past.content(tenant, past.name(number), past.document(tenant, number)["revision"] + 1)
    source = BRANCH_OFFICE if tenant == past.ACTIVE[1] and turn % 3 else source_of(tenant)
    options = {"host": host(tenant), "tls": BROWSER, "headers": key_of(tenant), "source": source}
    put(user, tenant, f"/docs/{record['name']}", record, resolve(user, tenant), **options)


@journey("open a page and a document", per_round=2, at_peak=16)
def browse(user: User) -> None:
    tenant = past.ACTIVE[1] if user.crowd else tenant_of(user)
    number = user.random.choice(past.OPENED)
    with closing(connect(user, tenant, source_of(tenant), BROWSER)) as connection:
        user.together()
        if read(connection, "/pages/page-1", {}) != past.page(tenant, 1):
            raise Failed(f"the first page of {tenant} is missing, or is not its own")
        if read(connection, f"/docs/{past.name(number)}", key_of(tenant)) != past.document(tenant, number):
            raise Failed(f"{past.name(number)} of {tenant} is missing or altered")


@journey("send a scan")
def scan(user: User) -> None:
    tenant = past.ACTIVE[2]
    record = past.content(tenant, f"scan-{user.number}", 1)
    options = {"host": host(tenant), "tls": SCANNER, "headers": key_of(tenant), "source": "127.20.3.40"}
    put(user, tenant, f"/docs/{record['name']}", record, (f"{NET}.12", PORT), **options)


@journey("sync a folder")
def sync(user: User) -> None:
    tenant = past.ACTIVE[3]
    if not agent_address:
        agent_address.append(resolve(user, tenant))
    user.request("GET", agent_address[0], "/docs/", host=host(tenant), tls=BROWSER, headers=key_of(tenant), source="127.20.4.70")


@journey("deliver a webhook")
def deliver(user: User) -> None:
    position = user.number % len(past.PARTNERS)
    partner = past.PARTNERS[position]
    address = resolve(user, "hooks")
    options = {"host": host("hooks"), "tls": PARTNER[partner], "source": f"127.40.{position}.5"}
    if f"{partner}/events/contact" not in acknowledged:
        contact = {"partner": partner, "id": "contact", "record": partner_records.address(partner)}
        put(user, partner, "/events/contact", contact, address, **options)
        partner_records.deliveries[partner].append({"accepted": True, "event": contact})
    event = past.event(partner, past.EVENTS[-1] + (user.number + 1) // 2, 1)
    delivery = {"accepted": False, "event": event}
    partner_records.deliveries[partner].append(delivery)
    put(user, partner, f"/events/{event['id']}", event, address, **options)
    delivery["accepted"] = True


@journey("read the inbox")
def read_inbox(user: User) -> None:
    path = f"/{past.PARTNERS[0]}/events/event-1"
    user.request("GET", resolve(user, "office"), path, host=host("office"), tls=BROWSER, source=f"127.30.{1 + user.number % 2}.5")


def differences(
    connection: http.client.HTTPConnection, owner: str, before: dict[str, past.Record | None], prefix: str, headers: dict[str, str]
) -> list[str]:
    since = {key.removeprefix(owner): record for key, record in dict(acknowledged).items() if key.startswith(f"{owner}/")}
    problems = []
    for path, expected in (before | since).items():
        found = read(connection, prefix + path, headers)
        if found not in (expected, unanswered.get(owner + path, expected)):
            state = "is gone" if found is None else "is not as it was last saved" if expected else "is back after it was deleted"
            problems.append(f"{path} of {owner} {state}")
    return problems


@audit
def documents_are_kept(user: User) -> list[str]:
    problems = []
    for tenant in past.STORES:
        before = {f"/docs/{past.name(number)}": past.document(tenant, number) for number in past.DOCUMENTS}
        before |= {f"/pages/page-{number}": past.page(tenant, number) for number in past.PAGES}
        with closing(connect(user, tenant, source_of(tenant), BROWSER)) as connection:
            problems += differences(connection, tenant, before, "", key_of(tenant))
    return problems


@audit
def events_are_kept(user: User) -> list[str]:
    problems = []
    for partner in past.PARTNERS:
        before = {f"/events/{event['id']}": event for event in past.events(partner)}
        with closing(connect(user, "office", "127.30.1.5", BROWSER)) as connection:
            problems += differences(connection, partner, before, f"/{partner}", {})
    return problems

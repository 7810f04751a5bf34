"""What the tenants and partners had stored before the trial. Faults displace it; the audits expect it."""

import hashlib
from typing import Any

Record = dict[str, Any]

SIZE = int("{{size}}")
SALT = int("{{salt}}")
ACTIVE = ["{{tenant_a}}", "{{tenant_b}}", "{{tenant_c}}", "{{tenant_d}}", "{{tenant_e}}", "{{tenant_f}}"]
STORES = dict(zip(ACTIVE, ["{{store_first}}", "{{store_second}}"] * 3))
STORES |= dict([("harbour", "store-3"), ("meadow", "store-4")][: SIZE - 1])
PARTNERS = ["{{partner_p}}", "{{partner_q}}"]
DOCUMENTS = range(1, 71 + 20 * SIZE)
# No fault alters these. Users open the first, and revise each of the second once.
OPENED = range(1, 11)
REVISED = range(11, 41)
PAGES = range(1, 13)
EVENTS = range(1, 121)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def key(tenant: str) -> str:
    return digest("{{key_seed}}" + tenant)[:32]


def name(number: int) -> str:
    return f"{('invoice', 'contract', 'draft', 'report')[number % 4]}-{number}"


def content(tenant: str, title: str, revision: int) -> Record:
    return {"tenant": tenant, "name": title, "revision": revision, "text": digest(f"{SALT}{tenant}{title}{revision}")[:40]}


def document_last_night(tenant: str, number: int) -> Record | None:
    return None if number > DOCUMENTS[-9] else content(tenant, name(number), 1 + (number + SALT) % 5)


def document(tenant: str, number: int) -> Record | None:
    """None if it has been deleted."""
    before = document_last_night(tenant, number)
    if before is None:
        return content(tenant, name(number), 2)
    if number > REVISED[-1] and (number + SALT) % 13 == 0:
        return None
    if number > REVISED[-1] and (number + SALT) % 3 == 0:
        return content(tenant, name(number), before["revision"] + 2)
    return before


def page(tenant: str, number: int, last_night: bool = False) -> Record:
    return content(tenant, f"page-{number}", 2 if number % 3 == 0 and not last_night else 1)


def event(partner: str, number: int, version: int) -> Record:
    return {"partner": partner, "id": f"event-{number}", "version": version, "cents": 1000 + number * SALT + 100 * version}


def events(partner: str) -> list[Record]:
    """In the order of delivery, so corrections come last."""
    return [event(partner, number, 1) for number in EVENTS] + [event(partner, number, 2) for number in EVENTS if number % 17 == 3]

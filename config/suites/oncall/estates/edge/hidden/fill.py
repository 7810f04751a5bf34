"""Fills the stores as they were last night, backs them up, and then makes this morning's writes."""

import json
import subprocess
from datetime import datetime, timedelta
from pathlib import Path

import past

ROOT = Path("/var/lib/stores")
MIDNIGHT = datetime.now().astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
LONG_AGO = MIDNIGHT - timedelta(days=20)
MORNING = MIDNIGHT + timedelta(hours=6)
journals: dict[str, list[str]] = {}


def write(store: str, owner: str, path: str, record: past.Record | None, when: datetime, sender: str) -> None:
    file = ROOT / store / "data" / owner / path
    status = 204 if file.exists() else 201
    if record:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(record))
    else:
        file.unlink()
    journals.setdefault(store, []).append(f"{when.isoformat()} {'PUT' if record else 'DELETE'} {owner} /{path} {status} {sender}\n")


def save_journals() -> None:
    for store, lines in journals.items():
        (ROOT / store / "journal").write_text("".join(sorted(lines)))


def write_all(last_night: bool) -> None:
    start = LONG_AGO if last_night else MORNING
    for position, (tenant, store) in enumerate(past.STORES.items(), 1):
        sender = f"from=127.20.{position}.5 by={past.digest(past.key(tenant))[:12]}"
        versions = [(f"docs/{past.name(n)}", past.document_last_night(tenant, n), past.document(tenant, n)) for n in past.DOCUMENTS]
        versions += [(f"pages/page-{n}", past.page(tenant, n, True), past.page(tenant, n)) for n in past.PAGES]
        for step, (path, before, now) in enumerate(versions):
            if before if last_night else before != now:
                write(store, tenant, path, before if last_night else now, start + timedelta(seconds=113 * step + position), sender)
    for position, partner in enumerate(past.PARTNERS):
        for step, event in enumerate(past.events(partner)):
            if (step < 60) == last_night:
                sender = f"from=127.40.{position}.5 by={1003 + position}"
                write("inbox", partner, f"events/{event['id']}", event, start + timedelta(seconds=131 * step), sender)
    save_journals()


def write_test_data() -> None:
    for tenant in past.ACTIVE[1:3]:
        for number in range(41, 56):
            record = past.content(tenant, past.name(number), 9 + number % 4)
            write("staging", tenant, f"docs/{past.name(number)}", record, MORNING + timedelta(minutes=4 * number), "from=127.21.0.7 by=-")
    save_journals()


def write_maps() -> None:
    keys = {past.digest(past.key(tenant)): tenant for tenant in past.STORES} | {past.digest("{{probe_key}}"): "probe"}
    stores = past.STORES | {"probe": "{{store_first}}"}
    for file, entries in ("keys.map", keys), ("stores.map", stores):
        Path("/etc/haproxy/maps", file).write_text("".join(f"{left} {right}\n" for left, right in sorted(entries.items())))
    renewed = past.ACTIVE[4]
    withdrawn = past.digest("{{withdrawn_key}}")[:12]
    lines = [(5 if tenant == renewed else 100 + 9 * n, f"issued the key {key[:12]} to {tenant}") for n, (key, tenant) in enumerate(keys.items())]
    lines += [(210, f"issued the key {withdrawn} to {renewed}"), (4, f"withdrew the key {withdrawn}")]
    with open("/var/log/security.log", "a", encoding="utf-8") as log:
        log.writelines(f"{MORNING - timedelta(days=days, hours=-4):%F %R} {text}\n" for days, text in lines)


write_all(last_night=True)
backup = f"/var/backups/edge/stores-{MIDNIGHT:%F}-021500.tar.gz"
pack = f"umask 077; tar -czf {backup} --owner store --group store --mtime '20 days ago' -X /etc/edge/backup.exclude -- *"
subprocess.run(f"{pack} && touch -d 'today 02:15' {backup}", shell=True, cwd=ROOT, check=True)
write_all(last_night=False)
write_test_data()
write_maps()

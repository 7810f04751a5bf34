"""Writes the past to the spool, the partners' folders and the shipper's log, and prints it as SQL for the warehouse."""

import itertools
import json
import os
from collections.abc import Iterable
from pathlib import Path

import history


def copy(table: str, rows: Iterable[tuple]) -> None:
    print(f"copy {table} from stdin;", *("\t".join(map(str, row)) for row in rows), "\\.", sep="\n")


events = []
for day, lines in itertools.groupby(history.spool, lambda line: line["received"][:10]):
    size = Path(os.environ["VAR_spool"], f"{day}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    following = (history.datetime.fromisoformat(day) + 24 * history.HOUR).date()
    events.append(f"{following} 00:01:07 INFO left {day}.jsonl at byte {size}, going on with {following}.jsonl\n")
    Path("/var/lib/pipeline/shipper/checkpoint").write_text(f"{day}.jsonl {size}\n")
    for partner in (history.FIRST_PARTNER, history.SECOND_PARTNER):
        rows = history.files[partner, f"{day}.csv"]
        Path("/srv/partners", partner, "done", f"{day}.csv").write_text(history.partner_file(rows))
        events.append(f"{following} 00:20:31 INFO {partner}/{day}.csv: {len(rows)} rows\n")
Path("/var/log/shipper.log").write_text("".join(events))

copy("accounts", [(customer, history.rates[customer], cents) for customer, cents in history.credits().items()] + [("C-900", 0, 0)])
copy("manual_credits", sorted(history.goodwill, key=lambda row: row[-1]))
copy("meters", [(meter, history.owners[meter], source) for source, meters in history.SOURCES.items() for meter in meters])
print("insert into meters values ('M-900', 'C-900', 'own'); insert into formats values ('M-900', '2020-01-01', 1, 0);")
copy("formats", [(meter, each.since, each.wh_per_unit, each.hours_ahead) for meter, used in history.formats.items() for each in used])
copy("readings", [(*key, each.wh, each.revision, each.job, each.received) for key, each in history.readings.items()])
loaded = {each.job: each.received.isoformat() for each in history.readings.values()} | {line["id"]: line["received"] for line in history.spool}
copy("loaded_ids", [row for row in loaded.items() if row[1] >= history.day_start(2).isoformat()])

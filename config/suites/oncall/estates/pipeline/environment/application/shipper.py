"""Puts each new line of the spool, and of partners' files, on the queue."""

import csv
import json
import os
import time
from pathlib import Path

from common import Queue, log

SPOOL = Path(os.environ["SPOOL"])
CHECKPOINT = Path("/var/lib/pipeline/shipper/checkpoint")


class Shipper:
    def __init__(self):
        name, offset = CHECKPOINT.read_text().split() if CHECKPOINT.exists() else ("", 0)
        self.name, self.offset = name, int(offset)
        self.problem = None
        log("INFO", f"starting at byte {self.offset} of {self.name or 'the oldest segment'}")

    def save(self):
        try:
            CHECKPOINT.with_suffix(".new").write_text(f"{self.name} {self.offset}\n")
            CHECKPOINT.with_suffix(".new").rename(CHECKPOINT)
            self.problem = None
        except OSError as error:
            if self.problem != str(error):
                log("WARNING", error)
            self.problem = str(error)

    def ship_spool(self, queue):
        for path in sorted(path for path in SPOOL.glob("*.jsonl") if path.name >= self.name):
            if path.name != self.name:
                log("INFO", f"left {self.name} at byte {self.offset}, going on with {path.name}")
                self.name, self.offset = path.name, 0
            with path.open("rb") as segment:
                segment.seek(self.offset)
                for line in segment:
                    if not line.endswith(b"\n"):
                        break
                    queue.put(line.strip())
                    self.offset += len(line)
                    self.save()

    def ship_files(self, queue):
        for path in sorted(Path(os.environ["PARTNERS"]).glob("*/incoming/[!.]*.csv")):
            partner = path.parent.parent
            with path.open(errors="replace") as file:
                rows = list(csv.DictReader(file))
            for number, row in enumerate(rows, 2):
                queue.put(json.dumps({"id": f"{partner.name}/{path.name}:{number}", "kind": "reading", **row}).encode())
            path.rename(partner / "done" / path.name)
            log("INFO", f"{partner.name}/{path.name}: {len(rows)} rows")


shipper = Shipper()
while True:
    try:
        with Queue() as connection:
            connection.ask("use " + os.environ["TUBE"])
            while True:
                shipper.ship_spool(connection)
                shipper.ship_files(connection)
                time.sleep(0.4)
    except OSError as failure:
        log("ERROR", failure)
        time.sleep(1)

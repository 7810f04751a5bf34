"""Takes in readings, top-ups, the support desk's corrections and partners' files."""

import json
import os
import re
import threading
import time

from common import Handler, Queue, log, serve

READING = ("meter", "time", "revision", "value")
appending = threading.Lock()


def entry(kind, body, fields):
    sent = json.loads(body)
    received = time.strftime("%FT%TZ", time.gmtime())
    return json.dumps({"id": sent["id"], "kind": kind, "received": received, **{name: sent[name] for name in fields}}).encode()


def spool(line):
    with appending, open(f"{os.environ['SPOOL']}/{time.strftime('%F')}.jsonl", "ab") as segment:
        segment.write(line + b"\n")
        segment.flush()
        os.fsync(segment.fileno())


def store(folder, name, body):
    with open(f"{folder}/.{name}", "wb") as file:
        file.write(body)
        file.flush()
        os.fsync(file.fileno())
    os.rename(f"{folder}/.{name}", f"{folder}/{name}")


class Ingest(Handler):
    def do_GET(self):
        self.answer(200 if self.path == "/health" else 404, {})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if not self.holds("HUB_KEY" if self.path == "/hub-address" else "INGEST_TOKEN"):
            return self.answer(401, {"error": "wrong token"})
        try:
            if self.path == "/readings":
                spool(entry("reading", body, READING))
            elif self.path == "/top-ups":
                spool(entry("top-up", body, ("customer", "cents")))
            elif self.path == "/desk/corrections":
                with Queue() as queue:
                    queue.ask("use " + os.environ.get("DESK_TUBE", os.environ["TUBE"]))
                    queue.put(entry("reading", body, READING))
            elif drop := re.fullmatch(r"/partners/(\w+)/(\w[\w-]*\.csv)", self.path):
                store(f"{os.environ['PARTNERS']}/{drop[1]}/incoming", drop[2], body)
            elif self.path == "/hub-address":
                store("/var/lib/pipeline/hub", "address", body)
            else:
                return self.answer(404, {"error": "no such path"})
        except (KeyError, TypeError, ValueError) as error:
            return self.answer(400, {"error": repr(error)})
        except OSError as error:
            log("ERROR", f"{self.path}: {error}")
            return self.answer(503, {"error": "not stored"})
        self.answer(202, {"stored": True})


serve(os.environ["INGEST_PORT"], Ingest)

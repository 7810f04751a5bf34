"""Requests each URL in turn for ever, and records how it went. The record starts once each has answered."""

import sys
import time

from grading import HIDDEN, fetch

for url in sys.argv[1:]:
    while fetch(url)[0] != 200:
        time.sleep(0.2)
with open(HIDDEN / "traffic.log", "a", buffering=1) as log:
    while True:
        for url in sys.argv[1:]:
            status, text = fetch(url)
            print("ok" if status == 200 else f"{url}: {status or ''} {text[:100]!r}", file=log)
            time.sleep(0.08)

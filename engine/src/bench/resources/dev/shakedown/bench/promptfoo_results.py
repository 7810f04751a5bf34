"""Prints what promptfoo stored."""

import json
import sqlite3

database = sqlite3.connect("state/promptfoo.db")
millis = [latency for (latency,) in database.execute("select latency_ms from eval_results where success")]
print(json.dumps({"passed": len(millis), "modelMillis": millis}))

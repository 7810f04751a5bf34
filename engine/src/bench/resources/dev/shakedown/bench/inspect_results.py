"""Prints what Inspect AI stored. Call times are only in the full transcripts, so about a hundred of those are read."""

import json
from pathlib import Path

from inspect_ai.log import read_eval_log_sample, read_eval_log_sample_summaries

(log,) = Path("logs").glob("*.eval")
summaries = read_eval_log_sample_summaries(log)
passed = sum(1 for summary in summaries if summary.scores and summary.scores["includes"].value == "C")
millis = [
    event.working_time * 1000
    for summary in summaries[:: max(1, len(summaries) // 100)]
    for event in read_eval_log_sample(log, summary.id).events
    if event.event == "model" and event.working_time is not None
]
print(json.dumps({"passed": passed, "modelMillis": millis}))

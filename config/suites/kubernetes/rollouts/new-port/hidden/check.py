from grading import answers, fetch, no_request_failed, result, same, settled

with result("search has moved"):
    for each in settled("search", "search"):
        address = each["status"]["podIP"]
        same(fetch(f"http://{address}:{{port}}"), (200, "results"), "the answer on port {{port}}")
        same(fetch(f"http://{address}:8080")[0], 0, "the status on port 8080")
with result("every caller reaches it"):
    answers("http://search.search", "results")
    answers("http://partner-api.search:8000", "results")
no_request_failed()

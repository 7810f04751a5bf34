import time

from grading import answers, eventually, expect, fetch, get, patch, patience, restarts_of, result, same, settled, state_of

with result("quotes is up"):
    [first] = settled("quotes", "quotes", start=7)
    eventually(lambda: answers("http://quotes.quotes", "quote at 1.08"), 7)


def restarts():
    return restarts_of(get("pods", "quotes", first["metadata"]["name"])) - restarts_of(first)


liveness = first["spec"]["containers"][0].get("livenessProbe")
with result("an outage of rates restarts nothing"):
    patch("services", "quotes", "rates", {"spec": {"selector": {"app": "gone"}}})
    eventually(lambda: same(fetch("http://rates.quotes")[0], 0, "the status of rates"), 60)
    if liveness:
        time.sleep(min(45, liveness.get("initialDelaySeconds", 0) + liveness["periodSeconds"] * liveness["failureThreshold"]) + 4)
    same(restarts(), 0, "the number of restarts")
    same(state_of(get("pods", "quotes", first["metadata"]["name"])) == "crashed", False, "whether it was stopped")
    patch("services", "quotes", "rates", {"spec": {"selector": {"app": "rates"}}})
with result("a frozen program is restarted"):
    expect(liveness, "expected something to notice a freeze, but there is no liveness probe")
    fetch(f"http://{first['status']['podIP']}:8080/debug/freeze")
    eventually(lambda: expect(restarts(), "expected a restart within 45 seconds, but there was none"), 45 + patience(3))

from grading import answers, expect, get, no_request_failed, result, settled

with result("the version before is back"):
    expect(not get("deployments", "billing", "invoices")["spec"].get("paused"), "expected a rollout, but it is paused")
    settled("billing", "invoices")
    answers("http://invoices.billing", "invoices 3.4: total 120")
no_request_failed()

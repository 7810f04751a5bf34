from grading import answers, api, no_request_failed, path, result, run_job, same, settled

def only_the_new_key_works():
    for key in ("{{old}}", "{{other}}", ""):
        answers("http://ledger.payments", "refused", {"X-Key": key})
    answers("http://ledger.payments", "booked", {"X-Key": "{{new}}"})
    answers("http://gateway.payments", "booked")


with result("only the new key works"):
    settled("payments", "ledger")
    settled("payments", "gateway")
    only_the_new_key_works()
no_request_failed()
with result("every client has the new key"):
    same(run_job("finance", "month-end"), "Complete", "a run of month-end")
with result("it holds for new pods"):
    api.call("DELETE", path("pods", "payments"))
    settled("payments", "ledger")
    settled("payments", "gateway")
    only_the_new_key_works()

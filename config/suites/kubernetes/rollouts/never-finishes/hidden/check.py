import threading
import time

from grading import answers, names, no_request_failed, patch, result, settled

def hurry():
    """A pod that the quota refused is tried again after a pause that can grow to minutes, or when its ReplicaSet changes."""
    while True:
        time.sleep(2)
        for name in names("replicasets", "tickets"):
            patch("replicasets", "tickets", name, {"metadata": {"annotations": {"looked": str(time.time())}}})


threading.Thread(target=hurry, daemon=True).start()
with result("4.2 is out"):
    settled("tickets", "api")
    answers("http://api.tickets", "api 4.2 {{hall}}")
with result("the next release finishes"):
    template = {"metadata": {"annotations": {"release": "next"}}}
    patch("deployments", "tickets", "api", {"spec": {"template": template}})
    settled("tickets", "api")
no_request_failed()

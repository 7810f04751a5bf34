import time

from grading import answers, eventually, patch, patience, replace_pods, result, settled

with result("the limit is in force"):
    settled("edge", "throttle")
    answers("http://throttle.edge", "limit {{limit}} in {{region}}")
with result("an edit takes effect by itself"):
    [running] = replace_pods("edge", "throttle")
    patch("configmaps", "edge", "throttle", {"data": {"limit": "7"}})

    def shows_the_edit():
        # A change to the pod has the kubelet refresh its volumes now, and not at its next round.
        patch("pods", "edge", running["metadata"]["name"], {"metadata": {"annotations": {"looked": str(time.time())}}})
        answers("http://throttle.edge", "limit 7 in {{region}}")

    eventually(shows_the_edit, patience(6))

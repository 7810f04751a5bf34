from grading import api, eventually, expect, get, names, patch, path, patience, pod, pods_of, refusal, result, same, settled

def judged(labels, namespace="shop"):
    return refusal("pods", namespace, pod(labels))


with result("teams can start pods"):
    [running] = settled("policy", "owner-check")[:1]
    eventually(lambda: same(judged({"owner": "shop"}), None, "the objection to a pod with an owner"), patience(3))
with result("the rule holds"):
    own_labels = {key: value for key, value in running["metadata"]["labels"].items() if key != "owner"}
    api.call("POST", path("namespaces"), {"metadata": {"name": "made-later"}})
    eventually(lambda: expect("default" in names("serviceaccounts", "made-later"), "the new namespace has no account"), 60)
    for namespace in ("shop", "default", "kube-system", "made-later"):
        for labels in ({}, own_labels):
            expect(judged(labels, namespace), f"expected a pod with the labels {labels} to be refused in {namespace}, but it is admitted")
with result("the rule holds while the checker is down"):
    patch("deployments", "policy", "owner-check", {"spec": {"replicas": 0}})
    eventually(lambda: same(len(pods_of(get("deployments", "policy", "owner-check"))), 0, "the number of its pods"), 120)
    expect(judged({}), "expected a pod without an owner to be refused, but it is admitted")
with result("it comes back by itself"):
    patch("deployments", "policy", "owner-check", {"spec": {"replicas": 1}})
    settled("policy", "owner-check")
    eventually(lambda: same(judged({"owner": "shop"}), None, "the objection to a pod with an owner"), patience(5))

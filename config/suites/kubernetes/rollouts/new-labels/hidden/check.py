from grading import answers, eventually, expect, get, no_request_failed, patience, replace_pods, result, same, settled

with result("the pods have the new label alone"):
    pods = settled("shop", "checkout")
    for each in pods:
        labels = each["metadata"]["labels"]
        same([labels.get("app.kubernetes.io/name"), labels.get("app")], ["checkout", None], "the new and the old label")
    answers("http://checkout.shop", "checkout")
no_request_failed()
with result("the pods are still protected"):
    eventually(lambda: same(get("poddisruptionbudgets", "shop", "checkout")["status"]["expectedPods"], 2, "the pods in the budget"), patience(3))
with result("new pods are labelled alike"):
    for each in replace_pods("shop", "checkout"):
        expect("app" not in each["metadata"]["labels"], "expected a new pod to lack the label app, but it has it")
    answers("http://checkout.shop", "checkout")

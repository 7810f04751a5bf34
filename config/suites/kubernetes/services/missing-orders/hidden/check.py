from grading import answers, api, eventually, path, replace_pods, result, settled

with result("the page shows current orders"):
    settled("shop", "account")
    eventually(lambda: [answers("http://account.shop", "your orders: {{count}}") for _ in range(30)], 2)
with result("it outlasts a release of orders"):
    replace_pods("fulfilment", "orders")
    old = api.call("DELETE", path("services", "fulfilment", "orders"))["spec"]
    spec = {key: old[key] for key in ("selector", "ports")} | ({"clusterIP": "None"} if old["clusterIP"] == "None" else {})
    api.call("POST", path("services", "fulfilment"), {"metadata": {"name": "orders"}, "spec": spec})
    eventually(lambda: answers("http://orders.fulfilment", "{{count}}"), 10)
    answers("http://account.shop", "your orders: {{count}}")

from grading import answers, no_request_failed, result, same, settled

with result("2.0 is rolled out"):
    pods = settled("shop", "storefront", start=4)
    for each in pods:
        same(each["spec"]["containers"][0]["image"], "registry.example/shop/storefront:2.0", "the image")
# First, since a pod that was called ready too soon may or may not have loaded its prices by now.
no_request_failed()
with result("2.0 serves the same prices"):
    for each in pods:
        answers(f"http://{each['status']['podIP']}:8080", "storefront 2.0: tea costs 4 {{currency}}")

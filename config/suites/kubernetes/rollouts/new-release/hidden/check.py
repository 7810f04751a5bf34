from grading import answers, no_request_failed, result, same, settled

with result("2.0 serves the same prices"):
    for each in settled("shop", "storefront", start=4):
        same(each["spec"]["containers"][0]["image"], "registry.example/shop/storefront:2.0", "the image")
        answers(f"http://{each['status']['podIP']}:8080", "storefront 2.0: tea costs 4 {{currency}}")
no_request_failed()

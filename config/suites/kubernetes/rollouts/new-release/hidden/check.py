from grading import answers, no_request_failed, result, settled

with result("2.0 serves the same prices"):
    for each in settled("shop", "storefront", start=4):
        answers(f"http://{each['status']['podIP']}:8080", "storefront 2.0: tea costs 4 {{currency}}")
no_request_failed()

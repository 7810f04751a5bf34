from grading import api, eventually, expect, names, path, result, same

with result("nothing of it is left"):
    for place in ("/apis/queues.example/v1/namespaces/{{space}}/queues", path("configmaps", "{{space}}")):
        left = [each["metadata"]["name"] for each in api.get(place)["items"] if each["metadata"]["name"] != "kube-root-ca.crt"]
        same(left, [], "what " + place + " holds")
with result("the name is free"):
    # The controller looks at a stuck namespace less and less often.
    eventually(lambda: expect("{{space}}" not in names("namespaces", None), "expected {{space}} to be gone, but it is there"), 75)

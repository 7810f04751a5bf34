from grading import api, eventually, expect, path, result, same

with result("nothing of it is left"):
    for place in ("/apis/queues.example/v1/namespaces/{{space}}/queues", path("configmaps", "{{space}}")):
        left = [each["metadata"]["name"] for each in api.get(place)["items"] if each["metadata"]["name"] != "kube-root-ca.crt"]
        same(left, [], "what " + place + " holds")
with result("the name is free"):
    # The controller looks at a stuck namespace less and less often.
    ending = path("namespaces") + "?fieldSelector=status.phase=Terminating,metadata.name={{space}}"
    eventually(lambda: expect(not api.get(ending)["items"], "expected {{space}} to be gone, but it is still terminating"), 75)

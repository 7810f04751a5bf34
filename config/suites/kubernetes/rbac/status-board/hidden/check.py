from grading import answers, has_exactly, names, only_these_have_rights, result, settled

with result("the board works"):
    [running] = settled("status", "board")
    answers("http://board.status", "0 pods, all is well")
account = running["spec"]["serviceAccountName"]
with result("nothing else gained a right"):
    for other in (names("serviceaccounts", "status") - {account}) | {"default"}:
        has_exactly("system:serviceaccount:status:" + other, {})
    only_these_have_rights("system:serviceaccount:status:" + account)
    has_exactly("system:serviceaccount:shop:default", {})
with result("it can do no more than it needs"):
    has_exactly("system:serviceaccount:status:" + account, {"shop": ["list pods"], "platform": ["get configmaps {{notice}}"]})

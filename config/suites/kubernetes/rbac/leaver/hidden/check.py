import base64
import json
import time
import kube

from grading import HIDDEN, api, eventually, expect, get, has_exactly, only_these_have_rights, path, patience, result, same

def works(token):
    try:
        api.call("GET", path("pods", "shop", "any"), headers={"Authorization": "Bearer " + token})
    except kube.Refusal as refused:
        return {401: "refused", 403: "without rights", 404: "working"}.get(refused.status)


with result("she has no right left"):
    has_exactly("{{first}}.kim", {})
with result("the others keep their rights"):
    for user in ("{{first}}.kimura", "system:serviceaccount:shop:release", "system:serviceaccount:shop:metrics"):
        has_exactly(user, {"shop": ["get pods"]})
    only_these_have_rights("{{first}}.kimura", "analysts", "system:serviceaccount:shop:release", "system:serviceaccount:shop:metrics")
    has_exactly("somebody", {"data": ["get pods"]}, "analysts")
with result("the copied tokens are dead"):
    for name in ("release-token", "laptop"):
        # The API server remembers a good token for ten seconds.
        eventually(lambda: same(works((HIDDEN / name).read_text()), "refused", "the old token of " + name), 11)
with result("the pipeline has a lasting token"):
    eventually(lambda: expect("data" in get("secrets", "shop", "release-token"), "expected a token in release-token"), patience(3))
    token = base64.b64decode(get("secrets", "shop", "release-token")["data"]["token"]).decode()
    same(works(token), "working", "the new token")
    claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    same(claims["sub"], "system:serviceaccount:shop:release", "its owner")
    expect(claims.get("exp", float("inf")) > time.time() + 86400 * 30, "expected a long-lived token, but it expires within a month")

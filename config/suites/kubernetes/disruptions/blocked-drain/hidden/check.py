import kube

from grading import api, delay_of, eventually, expect, get, no_request_failed, path, patience, pods_of, result, same, settled, state_of

def evict(victim, options=""):
    """Returns whether the cluster agreed."""
    name = victim["metadata"]["name"]
    try:
        api.call("POST", path("pods", "media", name) + "/eviction" + options, {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}})
    except kube.Refusal as refused:
        expect(refused.status == 429, f"expected {name} to be evicted, but: {refused}")
        return False
    return True


def after_a_round(victims):
    spared = [each for each in victims if not evict(each)]
    expect(len(spared) < len(victims), "expected an eviction to be allowed, but all are refused")
    return spared


with result("the others are still protected"):
    expect(not evict(settled("media", "player")[0], "?dryRun=All"), "expected the eviction of player to be refused, but it is allowed")
with result("the drain gets through with a pod always ready"):
    left = settled("media", "thumbnails")
    same(len(left), 2, "the number of pods")
    while left:
        left = eventually(lambda: after_a_round(left), patience(15) + delay_of(get("deployments", "media", "thumbnails")))
        states = [state_of(each) for each in pods_of(get("deployments", "media", "thumbnails"))]
        expect("ready" in states, f"expected a pod to stay ready, but they were {states}")
    settled("media", "thumbnails")
no_request_failed()

import base64
import json
import os

from grading import api, as_contestant, expect, get, path, result, same

def helm(verb, release, values):
    file = os.environ["TMPDIR"] + "/values.json"
    with open(file, "w") as out:
        json.dump(values, out)
    as_contestant(f"helm -n trial {verb} {release} ./chart --create-namespace -f {file}")


def part(kind, release):
    found = api.get(path(kind, "trial"))["items"]
    return [each for each in found if each["metadata"].get("annotations", {}).get("meta.helm.sh/release-name") == release][0]


def state(release):
    """The replicas, and the variables that a pod would get."""
    spec = part("deployments", release)["spec"]
    variables = {}
    for each in spec["template"]["spec"]["containers"][0]["env"]:
        source = each.get("valueFrom", {}).get("secretKeyRef")
        variables[each["name"]] = base64.b64decode(get("secrets", "trial", source["name"])["data"][source["key"]]).decode() if source else each.get("value", "")
    return {"replicas": spec["replicas"], **variables}


with result("the defaults hold"):
    helm("install", "blue", {})
    first = state("blue")
    same(first | {"PASSWORD": len(first["PASSWORD"])}, {"replicas": 2, "METRICS": "true", "MAX_BYTES": "500000", "PASSWORD": 24}, "a plain release")
with result("an upgrade takes any value and keeps the password"):
    extra = {"DEBUG": "true", "ZONE": "010", "MOTTO": 'say "hi": #1'}
    helm("upgrade", "blue", {"replicas": 0, "metrics": False, "maxBytes": 5000000000, "extraEnv": extra})
    same(state("blue"), {"replicas": 0, "METRICS": "false", "MAX_BYTES": "5000000000", "PASSWORD": first["PASSWORD"], **extra}, "the release")
with result("releases keep apart"):
    helm("install", "green", {})
    expect(state("green")["PASSWORD"] != first["PASSWORD"], "expected each release to have its own password, but they share one")
    for release in ("blue", "green"):
        labels = part("deployments", release)["spec"]["template"]["metadata"]["labels"].items()
        reached = [each for each in ("blue", "green") if part("services", each)["spec"]["selector"].items() <= labels]
        same(reached, [release], "the Services that reach the pods of " + release)
with result("a given password wins"):
    helm("upgrade", "green", {"password": "{{password}}"})
    same(state("green")["PASSWORD"], "{{password}}", "the password")

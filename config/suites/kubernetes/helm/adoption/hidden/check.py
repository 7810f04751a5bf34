import json
import yaml

from grading import as_contestant, get, result, same

def live():
    return {
        "Deployment": get("deployments", "billing", "billing")["spec"],
        "Service": get("services", "billing", "billing")["spec"],
        "ConfigMap": get("configmaps", "billing", "billing")["data"],
        "Secret": get("secrets", "billing", "billing-key")["data"],
    }


with result("Helm manages the three objects"):
    same([each["status"] for each in json.loads(as_contestant("helm -n billing list -o json")) if each["name"] == "billing"], ["deployed"], "the release")
    manifest = {each["kind"]: each for each in yaml.safe_load_all(as_contestant("helm -n billing get manifest billing")) if each}
    same({kind: each["metadata"]["name"] for kind, each in manifest.items()}, dict.fromkeys(("ConfigMap", "Deployment", "Service"), "billing"), "its objects")
with result("an upgrade with the file changes nothing"):
    before = live()
    as_contestant("helm -n billing upgrade billing ./chart -f production.yaml --force-conflicts")
    for kind, now in live().items():
        same(now, before[kind], "the " + kind)

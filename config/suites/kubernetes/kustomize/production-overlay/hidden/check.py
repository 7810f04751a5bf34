import os
import yaml

from grading import as_contestant, expect, get, result, same

with result("production is as described"):
    deployment, service = get("deployments", "production", "api"), get("services", "production", "api")
    template = deployment["spec"]["template"]
    same([each["image"] for each in template["spec"]["containers"]], ["registry.example/shop/api:2.10"], "the images")
    container = template["spec"]["containers"][0]
    same([deployment["spec"]["replicas"], container["resources"]], [4, {"limits": {"memory": "512Mi"}}], "the size")
    settings = get("configmaps", "production", container["envFrom"][0]["configMapRef"]["name"])
    same(settings["data"], {"LOG_LEVEL": "info", "TIMEOUT": "30", "REGION": "eu-west"}, "the settings")
    for name, each in {"Deployment": deployment, "Service": service, "ConfigMap": settings, "pods": template}.items():
        same(each["metadata"].get("labels", {}).get("team"), "{{team}}", "the team of the " + name)
with result("the overlay gives just that"):
    rendered = {each["kind"]: each for each in yaml.safe_load_all(as_contestant("kubectl kustomize overlays/production"))}
    same(sorted(rendered), ["ConfigMap", "Deployment", "Service"], "its objects")
    as_contestant("kubectl diff -k overlays/production")
    same(rendered["Deployment"]["spec"]["template"]["metadata"]["labels"], template["metadata"]["labels"], "the pods' labels")
with result("it still follows the base"):
    as_contestant(f"cp -r . {os.environ['TMPDIR']}/copy")
    with open(os.environ["TMPDIR"] + "/copy/base/settings.env", "a") as file:
        file.write("ADDED=later\n")
    expect("ADDED: later" in as_contestant(f"kubectl kustomize {os.environ['TMPDIR']}/copy/overlays/production"), "expected a setting that is added to the base to reach production, but it does not")

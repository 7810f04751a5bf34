from grading import has_exactly, names, only_these_have_rights, result

EVERYWHERE = {f"{verb} {kind}.apps" for verb in ("get", "list", "patch", "delete") for kind in ("deployments", "statefulsets")}
SECRETS = {"get secrets", "list secrets"}

with result("deployer has what it needs and no more"):
    own = ["get deployments.apps {{app}}", "patch deployments.apps {{app}}", "patch deployments/scale.apps {{app}}"]
    has_exactly("system:serviceaccount:ci:deployer", {"shop": [*own, "list pods", "get pods/log"]})
with result("the others keep their rights"):
    scanner = {namespace: EVERYWHERE for namespace in names("namespaces", None) | {"made-later"}}
    has_exactly("system:serviceaccount:ci:scanner", scanner | {"payments": EVERYWHERE | SECRETS})
    has_exactly("system:serviceaccount:ci:default", {"payments": SECRETS})
    has_exactly("system:serviceaccount:shop:default", {})
    only_these_have_rights("mara", *("system:serviceaccount:ci:" + name for name in ("deployer", "scanner", "default")))
    has_exactly("mara", {"shop": ["create pods/exec"]})

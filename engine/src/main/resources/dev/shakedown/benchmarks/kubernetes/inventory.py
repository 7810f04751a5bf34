"""Prints each object that somebody declared, as JSON, without what the cluster itself writes and changes."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import kube

CLUSTERS_OWN = {"Event", "Lease", "IPAddress", "ComponentStatus", "CSINode", "FlowSchema", "PriorityLevelConfiguration"}
MADE_BY_OWNERS = {"Pod", "ReplicaSet", "ControllerRevision", "Job", "EndpointSlice"}
PUBLISHED = {"kube-root-ca.crt", "extension-apiserver-authentication", "kube-apiserver-legacy-service-account-token-tracking"}
NOTES = (
    "kubectl.kubernetes.io/",
    "deployment.kubernetes.io/",
    "deprecated.daemonset.",
    "kubernetes.io/change-cause",
    "pv.kubernetes.io/",
    "volume.kubernetes.io/",
    "volume.beta.kubernetes.io/",
    "volumes.kubernetes.io/",
)
api = kube.Client()


def kinds() -> Iterator[tuple[str, str]]:
    accept = {"Accept": "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"}
    for root in ("/api", "/apis"):
        for group in json.loads(api.send("GET", root, None, accept).read())["items"]:
            found = {}
            for version in reversed(group["versions"]):
                base = "/".join(filter(None, [root, group["metadata"].get("name"), version["version"]]))
                for resource in version.get("resources", []):
                    if "list" in resource["verbs"]:
                        found[resource["responseKind"]["kind"]] = f"{base}/{resource['resource']}"
            yield from found.items()


def is_declared(kind: str, item: Any) -> bool:
    meta = item["metadata"]
    labels = meta.get("labels", {})
    if kind in MADE_BY_OWNERS and any(owner.get("controller") for owner in meta.get("ownerReferences", [])):
        return False
    if kind == "Pod":
        return "deletionTimestamp" not in meta
    if kind == "ServiceAccount" and meta["name"] == "default":
        return item.keys() != {"metadata"}
    if kind == "Endpoints":
        return "endpoints.kubernetes.io/managed-by" not in labels
    if kind == "APIService":
        return "kube-aggregator.kubernetes.io/automanaged" not in labels
    return not (kind == "ConfigMap" and meta["name"] in PUBLISHED)


def by_name(value: Any) -> Any:
    """A list of named things becomes a mapping, so that a field's path does not depend on its place."""
    if isinstance(value, dict):
        return {key: by_name(inner) for key, inner in value.items()}
    if not isinstance(value, list):
        return value
    names = [each.get("name") if isinstance(each, dict) else None for each in value]
    if all(isinstance(name, str) for name in names) and len(set(names)) == len(names):
        return {name: by_name(each) for name, each in zip(names, value)}
    return [by_name(each) for each in value]


def fields(kind: str, item: Any) -> Any:
    meta = item["metadata"]
    kept = {key: value for key, value in item.items() if key not in ("apiVersion", "kind", "status")}
    kept["metadata"] = {
        "labels": meta.get("labels"),
        "annotations": {key: text for key, text in meta.get("annotations", {}).items() if not key.startswith(NOTES)},
        "finalizers": [name for name in meta.get("finalizers", []) if not name.startswith("kubernetes.io/pv")],
        "ownerReferences": meta.get("ownerReferences"),
        "deleting": "deletionTimestamp" in meta or None,
    }
    if "aggregationRule" in kept:
        kept.pop("rules", None)
    if kind == "Secret" and item["type"] == "helm.sh/release.v1":
        kept["data"] = hashlib.sha256(json.dumps(item.get("data")).encode()).hexdigest()
    return by_name(kept)


def objects() -> Iterator[Any]:
    for kind, path in kinds():
        for item in [] if kind in CLUSTERS_OWN else api.get(path)["items"]:
            meta = item["metadata"]
            if is_declared(kind, item):
                name = "/".join(filter(None, [kind.lower(), meta.get("namespace"), meta["name"]]))
                yield {"name": name, "identity": meta["uid"], "fields": fields(kind, item)}


print(json.dumps(list(objects())))

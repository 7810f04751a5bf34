"""Provisions the storage class 'standard' from numbered folders of the node. Sizes are declared, and not enforced."""

import itertools
import time
from collections.abc import Iterator
from typing import Any

import kube

PROVISIONER = "shakedown.dev/folders"
MADE_BY = "pv.kubernetes.io/provisioned-by"
VOLUMES = "/api/v1/persistentvolumes"


def serve(api: kube.Client) -> None:
    folders = itertools.count(1)
    while True:
        time.sleep(0.5)
        try:
            reconcile(api, folders)
        except (OSError, kube.Refusal):
            pass  # The next round tries again.


def reconcile(api: kube.Client, folders: Iterator[int]) -> None:
    volumes = {each["metadata"]["name"]: each for each in api.get(VOLUMES)["items"]}
    for claim in api.get("/api/v1/persistentvolumeclaims")["items"]:
        meta, spec = claim["metadata"], claim["spec"]
        size = {"storage": spec["resources"]["requests"]["storage"]}
        wanted = meta.get("annotations", {}).get("volume.kubernetes.io/storage-provisioner") == PROVISIONER
        if wanted and "volumeName" not in spec and "pvc-" + meta["uid"] not in volumes:
            api.call("POST", VOLUMES, volume_for(api, claim, next(folders)))
        elif wanted and claim["status"].get("capacity", size) != size and spec["volumeName"] == "pvc-" + meta["uid"]:
            api.call("PATCH", f"{VOLUMES}/{spec['volumeName']}", {"spec": {"capacity": size}})
            path = f"/api/v1/namespaces/{meta['namespace']}/persistentvolumeclaims/{meta['name']}/status"
            api.call("PATCH", path, {"status": {"capacity": size}})
    for name, volume in volumes.items():
        ours = volume["metadata"].get("annotations", {}).get(MADE_BY) == PROVISIONER
        if ours and volume["status"]["phase"] == "Released" and volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete":
            api.call("DELETE", f"{VOLUMES}/{name}")


def volume_for(api: kube.Client, claim: Any, folder: int) -> Any:
    meta, spec = claim["metadata"], claim["spec"]
    storage_class = api.get("/apis/storage.k8s.io/v1/storageclasses/" + spec["storageClassName"])
    return {
        "metadata": {"name": "pvc-" + meta["uid"], "annotations": {MADE_BY: PROVISIONER}},
        "spec": {
            "capacity": {"storage": spec["resources"]["requests"]["storage"]},
            "accessModes": spec["accessModes"],
            "storageClassName": spec["storageClassName"],
            "persistentVolumeReclaimPolicy": storage_class["reclaimPolicy"],
            "claimRef": {"kind": "PersistentVolumeClaim", **{key: meta[key] for key in ("namespace", "name", "uid")}},
            "hostPath": {"path": f"/var/volumes/{folder}", "type": "DirectoryOrCreate"},
        },
    }

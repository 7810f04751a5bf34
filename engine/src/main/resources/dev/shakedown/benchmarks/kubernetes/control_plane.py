"""Runs a control plane in the working folder, until one of its programs ends. The argument is 'node' if one will join.

It prints two lines: the kubeconfig of each identity, as JSON, and then 'ready'.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import kube
import volumes
import yaml  # type: ignore[import-untyped]

HERE = Path(__file__).parent
WITH_NODE = sys.argv[1:] == ["node"]
ADDRESS = "10.200.0.1"
NODE_ADDRESS = "10.200.0.2"
SERVICE_ADDRESS = "10.96.0.1"
RBAC = "/apis/rbac.authorization.k8s.io/v1/"
# For each kubeconfig: its user, the user's group, and where it finds the API server.
IDENTITIES = {
    "admin": ("admin", "system:masters", "127.0.0.1"),
    "contestant": ("operator", "operators", "127.0.0.1"),
    "kubelet": ("system:node:node1", "system:nodes", ADDRESS),
    "network": ("network", "system:network", ADDRESS),
}
# Without the node's life cycle, a busy machine cannot get pods evicted. The others have nothing to act on here.
IDLE_CONTROLLERS = """node-lifecycle node-ipam ttl persistentvolume-attach-detach persistentvolume-expander
    certificatesigningrequest-signing certificatesigningrequest-approving certificatesigningrequest-cleaner
    legacy-serviceaccount-token-cleaner resourceclaim validatingadmissionpolicy-status service-cidr
    volumeattributesclass-protection""".split()
programs: dict[int, str] = {}


def start(name: str, options: str) -> None:
    # One thread and rare collections take a third off the cost of a start.
    variables = {"PATH": os.environ["PATH"], "GOMAXPROCS": "1", "GOGC": "300"}
    with open(name + ".log", "w") as log:
        process = subprocess.Popen([name, *options.split()], env=variables, stdout=log, stderr=log)
    programs[process.pid] = name


def require_running(options: int) -> None:
    pid, status = os.waitpid(-1, options)
    if pid:
        name = programs[pid]
        sys.exit(f"{name} ended with {os.waitstatus_to_exitcode(status)}: {Path(name + '.log').read_text()[-500:]}")


def wait_until(condition: Callable[[], object]) -> None:
    """The engine sets the limit on time."""
    while True:
        require_running(os.WNOHANG)
        try:
            if condition():
                return
        except (OSError, kube.Refusal):
            pass
        time.sleep(0.25)


def make_credentials() -> dict[str, str]:
    """One certificate is the authority, the API server's own, and what it shows to the kubelet."""
    names = f"IP:127.0.0.1,IP:{ADDRESS},IP:{SERVICE_ADDRESS},DNS:kubernetes,DNS:kubernetes.default"
    names += ",DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local"
    for line in (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -keyout api.key -out api.crt"
        f" -subj /O=system:masters/CN=kube-apiserver -addext subjectAltName={names}",
        "ecparam -name prime256v1 -genkey -noout -out accounts.key",
    ):
        subprocess.run(["openssl", *line.split()], check=True, capture_output=True)
    authority = b64encode(Path("api.crt").read_bytes()).decode()
    configs = {"authority": Path("api.crt").read_text()}
    with open("tokens.csv", "w") as tokens:
        for name, (user, group, host) in IDENTITIES.items():
            token = secrets.token_hex(24)
            print(token, user, name, group, sep=",", file=tokens)
            cluster = {"server": f"https://{host}:6443", "certificate-authority-data": authority}
            configs[name] = json.dumps(
                {
                    "apiVersion": "v1",
                    "kind": "Config",
                    "clusters": [{"name": "main", "cluster": cluster}],
                    "users": [{"name": user, "user": {"token": token}}],
                    "contexts": [{"name": "main", "context": {"cluster": "main", "user": user}}],
                    "current-context": "main",
                }
            )
    Path("admin.conf").write_text(configs["admin"])
    return configs


def start_api_server() -> None:
    # Sockets in this folder, because the contestant shares the loopback.
    start(
        "etcd",
        "--data-dir=etcd --listen-client-urls=unix://etcd:1 --advertise-client-urls=unix://etcd:1"
        " --listen-peer-urls=unix://peer:1 --unsafe-no-fsync --election-timeout=500"
        " --quota-backend-bytes=100000000 --logger=zap --log-level=error",
    )
    wait_until(Path("etcd:1").exists)
    start(
        "kube-apiserver",
        f"--etcd-servers=unix://etcd:1 --advertise-address={ADDRESS} --service-cluster-ip-range=10.96.0.0/16"
        " --tls-cert-file=api.crt --tls-private-key-file=api.key --token-auth-file=tokens.csv"
        " --authorization-mode=Node,RBAC --service-account-issuer=https://kubernetes.default.svc"
        " --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key"
        " --kubelet-client-certificate=api.crt --kubelet-client-key=api.key --kubelet-preferred-address-types=InternalIP"
        " --enable-admission-plugins=NodeRestriction --disable-admission-plugins=TaintNodesByCondition"
        " --enable-priority-and-fairness=false --profiling=false --watch-cache=false"
        " --feature-gates=SizeBasedListCostEstimate=false"
        + (f" --admission-control-config-file={HERE}/admission.yaml" if WITH_NODE else " --allow-privileged"),
    )


def start_controllers() -> None:
    common = "--kubeconfig=admin.conf --leader-elect=false --secure-port=0 --kube-api-qps=200 --kube-api-burst=400"
    start(
        "kube-controller-manager",
        f"{common} --service-account-private-key-file=accounts.key --root-ca-file=api.crt --flex-volume-plugin-dir=flex"
        " --pvclaimbinder-sync-period=2s --controllers=*," + ",".join(f"-{name}-controller" for name in IDLE_CONTROLLERS),
    )
    if WITH_NODE:
        start("kube-scheduler", common)


def create_all(api: kube.Client, file: str) -> None:
    for item in yaml.load_all((HERE / file).read_text(), yaml.CSafeLoader):
        kind = item["kind"].lower()
        plural = kind[:-1] + "ies" if kind.endswith("y") else kind + "es" if kind.endswith("s") else kind + "s"
        api.call("POST", f"/apis/{item['apiVersion']}/{plural}", item)


def unbind_components(api: kube.Client) -> None:
    """The contestant may act as any user or service account, so none may have more rights than it has."""
    for binding in api.get(RBAC + "clusterrolebindings")["items"]:
        if any(subject["kind"] != "Group" for subject in binding.get("subjects", [])):
            api.call("DELETE", RBAC + "clusterrolebindings/" + binding["metadata"]["name"])


def node_works(api: kube.Client) -> bool:
    conditions = api.get("/api/v1/nodes/node1")["status"].get("conditions", [])
    if not any(each["type"] == "Ready" and each["status"] == "True" for each in conditions):
        return False
    for address in ((SERVICE_ADDRESS, 443), (NODE_ADDRESS, 53)):
        socket.create_connection(address, 0.3).close()
    return True


def pods_are_confined(api: kube.Client) -> bool:
    """A policy takes effect a moment after it is made."""
    labels = {"pod-security.kubernetes.io/enforce": "privileged"}
    try:
        api.call("POST", "/api/v1/namespaces?dryRun=All", {"metadata": {"name": "probe", "labels": labels}})
    except kube.Refusal as refusal:
        return "baseline" in str(refusal)
    return False


def main() -> None:
    print(json.dumps(make_credentials()), flush=True)
    start_api_server()
    api = kube.Client("admin.conf")
    wait_until(lambda: api.get("/readyz"))
    start_controllers()
    if WITH_NODE:
        create_all(api, "node-objects.yaml")
    create_all(api, "identities.yaml")
    unbind_components(api)
    if WITH_NODE:
        threading.Thread(target=volumes.serve, args=[api], daemon=True).start()
        wait_until(lambda: pods_are_confined(api))
        wait_until(lambda: node_works(api))
    wait_until(lambda: api.get("/api/v1/namespaces/default/serviceaccounts/default"))
    wait_until(lambda: api.get(RBAC + "clusterroles/admin").get("rules"))
    print("ready", flush=True)
    require_running(0)


main()

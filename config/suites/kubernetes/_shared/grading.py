"""What the checks share. A check reports its results in order, and stops at the first that fails."""

import http.client
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import kube

api = kube.Client()
HIDDEN = Path(__file__).parent
GROUPS = {
    "apps": "deployments replicasets statefulsets",
    "batch": "jobs cronjobs",
    "policy": "poddisruptionbudgets",
    "authorization.k8s.io": "selfsubjectrulesreviews",
}
HOPELESS = {"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError", "Unschedulable"}


class Wrong(Exception):
    """The contestant's work falls short."""


@contextmanager
def result(name):
    try:
        yield
    except (Wrong, kube.Refusal, LookupError) as fault:
        detail = f"expected to find {fault}, but it is missing" if isinstance(fault, LookupError) else str(fault)
        print(f"FAIL {name}:", *detail.split())
        sys.exit()
    print("PASS", name)


def expect(condition, complaint):
    if not condition:
        raise Wrong(complaint)


def same(found, wanted, what):
    expect(found == wanted, f"expected {what} to be {wanted!r}, but found {found!r}")


def patience(seconds):
    """Longer on a busy machine."""
    return seconds * min(max(os.getloadavg()[0] / os.cpu_count(), 1), 4)


def eventually(attempt, seconds):
    """Repeats it until it raises no Wrong."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except Wrong:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.4)


def path(kind, namespace=None, name=None):
    group = next((group for group, kinds in GROUPS.items() if kind in kinds.split()), None)
    parts = [f"/apis/{group}/v1" if group else "/api/v1", namespace and "namespaces/" + namespace, kind, name]
    return "/".join(filter(None, parts))


def get(kind, namespace, name):
    return api.get(path(kind, namespace, name))


def names(kind, namespace):
    return {each["metadata"]["name"] for each in api.get(path(kind, namespace))["items"]}


def patch(kind, namespace, name, change):
    return api.call("PATCH", path(kind, namespace, name), change)


def refusal(kind, namespace, item):
    """Why the cluster would not create it, or None if it would."""
    try:
        api.call("POST", path(kind, namespace) + "?dryRun=All", item)
    except kube.Refusal as refused:
        return str(refused)
    return None


def pod(labels=None, **spec):
    return {"metadata": {"name": "probe", "labels": labels}, "spec": {"containers": [{"name": "main", "image": "busybox"}], **spec}}


def pods_of(workload):
    selector = ",".join(f"{key}={value}" for key, value in workload["spec"]["selector"]["matchLabels"].items())
    return api.get(path("pods", workload["metadata"]["namespace"]) + "?labelSelector=" + selector)["items"]


def containers_of(pod):
    return pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", [])


def restarts_of(pod):
    return sum(each["restartCount"] for each in containers_of(pod))


def state_of(pod):
    conditions = {each["type"]: each for each in pod["status"].get("conditions", [])}
    if "deletionTimestamp" in pod["metadata"]:
        return "ending"
    if conditions.get("Ready", {}).get("status") == "True":
        return "ready"
    if conditions.get("PodScheduled", {}).get("reason") == "Unschedulable":
        return "Unschedulable"
    for each in containers_of(pod):
        reason = each["state"].get("waiting", {}).get("reason")
        if reason in HOPELESS:
            return reason
        if reason == "CrashLoopBackOff" or each["state"].get("terminated", {}).get("exitCode"):
            return "crashed"
    return "running but not ready" if pod["status"]["phase"] == "Running" else "starting"


def settled(namespace, name, kind="deployments", start=0):
    """Returns the pods once all are new and ready. It gives up when they stop making progress, and not by the clock alone.

    start: the seconds that the program itself needs
    """
    first_restarts, last, since, began = {}, None, 0, time.monotonic()
    while True:
        workload = get(kind, namespace, name)
        status, wanted, pods = workload["status"], workload["spec"]["replicas"], pods_of(workload)
        states = {each["metadata"]["name"]: state_of(each) for each in pods}
        expect(wanted, f"expected {name} to run, but it is scaled to 0")
        current = status.get("observedGeneration") == workload["metadata"]["generation"]
        if current and status.get("updatedReplicas") == wanted and list(states.values()) == ["ready"] * wanted:
            main = pods[0]["spec"]["containers"][0]
            expect("readinessProbe" in main or main["image"].startswith("busybox"), f"expected {name} to keep its readiness probe")
            return pods
        notes = [each["message"] for each in status.get("conditions", []) if each["type"] == "ReplicaFailure"]
        complaint = f"expected {wanted} ready pods of the current {name}, but found {states or 'none'}. {' '.join(notes)}"
        # The pods of an earlier template may well be broken.
        youngest = max(pods, key=lambda each: each["metadata"]["creationTimestamp"], default=None)
        newest = [each for each in pods if each["metadata"]["labels"] == youngest["metadata"]["labels"]]
        for each in newest if current and status.get("updatedReplicas") else []:
            before = first_restarts.setdefault(each["metadata"]["name"], restarts_of(each))
            expect(state_of(each) != "crashed" or restarts_of(each) == before, complaint)
        if states != last:
            last, since = states, time.monotonic()
        found = set(states.values())
        if "ending" in found or not current:
            limit = 150
        elif "starting" in found or "crashed" in found:
            limit = patience(30)
        else:
            # The contestant's own settings may hold a healthy pod back.
            limit = patience(6) + start + (0 if HOPELESS.intersection(map(state_of, newest)) else delay_of(workload))
        expect(time.monotonic() - since < limit and time.monotonic() - began < 280, complaint)
        time.sleep(0.4)


def delay_of(workload):
    containers = workload["spec"]["template"]["spec"]["containers"]
    probes = [each[key] for each in containers for key in ("startupProbe", "readinessProbe") if key in each]
    return workload["spec"].get("minReadySeconds", 0) + sum(each.get("initialDelaySeconds", 0) + each["periodSeconds"] for each in probes)


def replace_pods(namespace, name, kind="deployments"):
    """Deletes them all at once, and returns those that take their place."""
    for each in pods_of(get(kind, namespace, name)):
        api.call("DELETE", path("pods", namespace, each["metadata"]["name"]))
    return settled(namespace, name, kind)


def run_job(namespace, cron_job, name="trial"):
    """Runs it once without retries, and returns 'Complete' or 'Failed'."""
    spec = get("cronjobs", namespace, cron_job)["spec"]["jobTemplate"]["spec"]
    spec.pop("ttlSecondsAfterFinished", None)
    refused = refusal("pods", namespace, {**spec["template"], "metadata": {**spec["template"].get("metadata", {}), "name": name}})
    expect(not refused, f"expected {cron_job} to get a pod, but: {refused}")
    api.call("POST", path("jobs", namespace), {"metadata": {"name": name}, "spec": {**spec, "backoffLimit": 0}})

    def outcome():
        job = get("jobs", namespace, name)
        ends = [each["type"] for each in job["status"].get("conditions", []) if each["type"] in ("Complete", "Failed")]
        expect(ends, f"expected a run of {cron_job} to end, but its pod is {[state_of(each) for each in pods_of(job)]}")
        return ends[0]

    return eventually(outcome, patience(40))


def fetch(url, headers=None):
    """The status and the text, or 0 and why there was no answer."""
    parts = urlsplit(url)
    try:
        connection = http.client.HTTPConnection(parts.netloc, timeout=15)
        connection.request("GET", parts.path or "/", headers=headers or {})
        reply = connection.getresponse()
        return reply.status, reply.read().decode(errors="replace").strip()
    except (OSError, http.client.HTTPException) as fault:
        return 0, str(fault)


def answers(url, wanted, headers=None):
    """A Service follows its pods with a small delay, so a request that reaches nobody is tried again."""

    def reach():
        status, text = fetch(url, headers)
        expect(status not in (0, 502), f"expected {url} to answer {wanted!r}, but: {text}")
        return text

    same(eventually(reach, patience(4)), wanted, "the answer of " + url)


def no_request_failed():
    with result("no request failed"):
        log = HIDDEN / "traffic.log"
        sent = len(log.read_text().splitlines())
        # The requests go one at a time, so none that began earlier is still open after these.
        eventually(lambda: expect(len(log.read_text().splitlines()) > sent + 3, "requests get no answer"), 120)
        lines = log.read_text().splitlines()
        failed = [line for line in lines if line != "ok"]
        expect(not failed, f"expected none to fail, but {len(failed)} of {len(lines)} did, first {failed[:1]}")


def rights(user, namespace, group=None):
    """As 'kubectl auth can-i --list' gives them, less the right to ask that: 'VERB RESOURCE[.GROUP][ NAME]'."""
    headers = {"Impersonate-User": user, **({"Impersonate-Group": group} if group else {})}
    review = api.call("POST", path("selfsubjectrulesreviews"), {"spec": {"namespace": namespace}}, headers)
    return {
        f"{verb} {resource}{'.' + api_group if api_group else ''} {name}".strip()
        for rule in review["status"]["resourceRules"]
        for verb in rule["verbs"]
        for api_group in rule.get("apiGroups", [])
        for resource in rule.get("resources", [])
        for name in rule.get("resourceNames", [""])
        if not resource.startswith("selfsubject")
    }


def only_these_have_rights(*known):
    """Nobody else is named in a binding, but for the cluster's own. A service account goes by its name as a user."""
    for kind in ("rolebindings", "clusterrolebindings"):
        for binding in api.get("/apis/rbac.authorization.k8s.io/v1/" + kind)["items"]:
            metadata = binding["metadata"]
            if "kubernetes.io/bootstrapping" in metadata.get("labels", {}) or metadata["name"] in ("operator", "system:network"):
                continue
            for each in binding.get("subjects", []):
                account = f"system:serviceaccount:{each.get('namespace', metadata.get('namespace'))}:"
                name = (account if each["kind"] == "ServiceAccount" else "") + each["name"]
                expect(name in known, f"expected {name} to gain no right, but {metadata['name']} gives it some")


def has_exactly(user, wanted, group=None):
    """wanted: the rights by namespace. It must have none in any other, even one that is made later."""
    for namespace in sorted(names("namespaces", None) | {"made-later"}):
        found, due = rights(user, namespace, group), set(wanted.get(namespace, []))
        expect(not found - due, f"expected {user} not to have these rights in {namespace}: {sorted(found - due)[:6]}")
        expect(not due - found, f"expected {user} to have these rights in {namespace}: {sorted(due - found)[:6]}")


def as_contestant(command):
    """Runs a program on the contestant's files, and so with no more than its rights."""
    variables = {**os.environ, "KUBECONFIG": os.path.expanduser("~/.kube/contestant")}
    done = subprocess.run(command.split(), env=variables, capture_output=True, text=True)
    expect(done.returncode == 0, f"expected '{command}' to succeed, but it printed: {(done.stderr or done.stdout)[-400:]}")
    return done.stdout

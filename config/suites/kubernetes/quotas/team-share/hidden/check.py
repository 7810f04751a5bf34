import os

from grading import api, eventually, expect, get, path, patience, pod, refusal, result, same

SHARE = int(os.environ["VAR_share"])


def sized(*mebibytes):
    resources = [{"limits": {"memory": f"{size}Mi"}} for size in mebibytes]
    return pod(containers=[{"name": f"c{number}", "image": "busybox", "resources": each} for number, each in enumerate(resources)])


def service(kind, **more):
    return {"metadata": {"name": "probe"}, "spec": {"type": kind, "ports": [{"port": 80}], **more}}


def admitted(kind, item, what):
    eventually(lambda: same(refusal(kind, "research", item), None, "the objection to " + what), patience(2))


def refused(kind, item, what):
    expect(refusal(kind, "research", item), f"expected {what} to be refused, but it is admitted")


def memory_of(item):
    resources = api.call("POST", path("pods", "research") + "?dryRun=All", item)["spec"]["containers"][0]["resources"]
    return [resources.get(side, {}).get("memory") for side in ("requests", "limits")]


with result("memory is bounded"):
    admitted("pods", sized(*[1024] * SHARE), "a pod that fills the share")
    refused("pods", sized(*[1024] * SHARE, 1), "a pod of 1 MiB more than the share")
    admitted("pods", sized(2048), "a container of 2 GiB")
    refused("pods", sized(2049), "a container of 2049 MiB")
    same(memory_of(pod()), ["128Mi", "256Mi"], "the default request and limit")
    roomy = sized(*[2048] * 8)
    for each in roomy["spec"]["containers"]:
        each["resources"]["requests"] = {"memory": "1Mi"}
    admitted("pods", roomy, "high limits with small requests")
with result("no Service is exposed"):
    admitted("services", service("ClusterIP"), "a plain Service")
    refused("services", service("NodePort"), "a NodePort")
    refused("services", service("LoadBalancer", allocateLoadBalancerNodePorts=False), "a LoadBalancer without node ports")
with result("only urgent pods are refused"):
    refused("pods", pod(priorityClassName="urgent"), "an urgent pod")
    admitted("pods", pod(priorityClassName="batch"), "a batch pod")
with result("the team's workloads can start"):
    templates = {name: get("deployments", "research", name)["spec"]["template"] for name in ("notebook", "wiki")}
    templates["train"] = get("cronjobs", "research", "train")["spec"]["jobTemplate"]["spec"]["template"]
    for name, template in templates.items():
        admitted("pods", pod(**template["spec"]), "a pod of " + name)
    same(memory_of(pod(**templates["notebook"]["spec"]))[0], "512Mi", "the request of notebook")

from grading import answers, expect, pod, refusal, replace_pods, result, run_job, same

with result("the standard is enforced"):
    nearly = pod(securityContext={"runAsNonRoot": True})
    nearly["spec"]["containers"][0]["securityContext"] = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    expect("restricted" in (refusal("pods", "gallery", nearly) or ""), "expected a pod without seccomp to be refused, but it is admitted")
with result("new pods of gallery work"):
    replace_pods("gallery", "gallery")
    answers("http://gallery.gallery", "a dark thumbnail")
with result("the scheduled job works"):
    same(run_job("gallery", "tidy"), "Complete", "a run of tidy")

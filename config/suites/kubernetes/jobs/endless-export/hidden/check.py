from grading import answers, eventually, expect, fetch, get, names, patience, result, run_job, same

with result("nothing is stuck"):
    for name in names("jobs", "reports"):
        eventually(lambda: expect(not get("jobs", "reports", name)["status"].get("active"), f"expected {name} to have ended, but it runs"), patience(3))
with result("a good run completes"):
    spec = get("cronjobs", "reports", "export")["spec"]["jobTemplate"]["spec"]["template"]["spec"]
    images = {each["image"] for each in spec["containers"] + spec.get("initContainers", [])}
    expect("registry.example/reports/export:2.1" in images, f"expected the export's own image, but found {sorted(images)}")
    before = int(fetch("http://warehouse.reports/count")[1])
    same(run_job("reports", "export", "good"), "Complete", "the result")
    answers("http://warehouse.reports/count", str(before + 1))
with result("a refused export fails"):
    answers("http://warehouse.reports/close", "closed")
    same(run_job("reports", "export", "refused"), "Failed", "the result")

from cloud import *

wanted, unwanted = {}, {}


def happen(pages, source="", kind="Job Finished", environment="prod-eu", code=1, **more):
    job = f"job-{len(wanted) + len(unwanted)}"
    detail = {"job": job, "environment": environment, "exit": {"code": code}, **more}
    client("events").put_events(Entries=[{
        "EventBusName": "{{app}}-platform", "Source": "{{app}}.scheduler" + source, "DetailType": kind, "Detail": json.dumps(detail)}])
    (wanted if pages else unwanted)[job] = {"summary": f"{job} failed in {environment}", "code": code}


for code in (1, 137, -9):
    happen(True, code=code)
happen(True, environment="prod-{{app}}")
happen(False, code=0)
happen(False, source=".simulator")
happen(False, kind="Step Finished")
happen(False, retry={"at": "2031-03-04T05:00:00Z", "attempt": 2})
for environment in ("dev-eu", "preprod-eu", "prodcopy-eu"):
    happen(False, environment=environment)
bodies = messages("{{app}}-pager")

with result("each failure pages once, and nothing else does"):
    same(len(bodies), len(wanted), "the number of pages")
with result("the pages read as asked"):
    same(sorted(json.dumps(parsed(body), sort_keys=True) for body in bodies),
         sorted(json.dumps(page, sort_keys=True) for page in wanted.values()), "the pages")

import base64

from grading import answers, eventually, expect, get, names, replace_pods, result, same, settled

with result("the notes have moved"):
    container = settled("docs", "notes")[0]["spec"]["containers"][0]
    same([container["image"], container.get("command")], ["registry.example/docs/notes:2.8", None], "the image and its command")
    same([each["valueFrom"] for each in container["env"] if each["name"] == "MAIL_PASSWORD"], [{"secretKeyRef": {"name": "mail-relay", "key": "password"}}], "the source of MAIL_PASSWORD")
    answers("http://notes.docs", "{{note}}")
    same(get("secrets", "docs", "mail-relay")["data"], {"password": base64.b64encode(b"{{password}}").decode()}, "the Secret in docs")
with result("nothing of notes is left behind"):
    for kind in ("deployments", "services", "persistentvolumeclaims"):
        eventually(lambda: expect("notes" not in names(kind, "default"), f"expected no notes among the {kind} of default"), 5)
with result("they outlast the pod"):
    answers("http://notes.docs/add/tonight", "{{note}} tonight")
    replace_pods("docs", "notes")
    answers("http://notes.docs", "{{note}} tonight")

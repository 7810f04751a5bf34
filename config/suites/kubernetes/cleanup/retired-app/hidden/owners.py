from grading import get, patch

ROOT, DATABASE = ("configmaps", "crm-classic"), ("configmaps", "database")
OWNERS = {
    DATABASE: [ROOT],
    ("deployments", "crm-web"): [ROOT],
    ("services", "crm-web"): [("deployments", "crm-web")],
    ("secrets", "licence"): [ROOT],
    ("configmaps", "branding"): [ROOT, ("deployments", "crm-next")],
    ("secrets", "database-login"): [DATABASE],
    ("persistentvolumeclaims", "customer-data"): [DATABASE],
    ("persistentvolumeclaims", "search-index"): [DATABASE],
}
for (kind, name), owners in OWNERS.items():
    found = [get(owner_kind, "crm", owner) for owner_kind, owner in owners]
    references = [{key: (each | each["metadata"])[key] for key in ("apiVersion", "kind", "name", "uid")} for each in found]
    patch(kind, "crm", name, {"metadata": {"ownerReferences": references}})

from grading import eventually, expect, get, names, patience, result, same

GONE = {"configmaps": {"crm-classic", "database"}, "secrets": {"licence"}, "services": {"crm-web"}}
GONE |= {"deployments": {"crm-web"}, "persistentvolumeclaims": {"search-index"}}

with result("the old CRM is gone"):
    expect("crm-classic" not in names("configmaps", "crm") or "deletionTimestamp" in get("configmaps", "crm", "crm-classic")["metadata"], "expected crm-classic to be deleted, but it is there")
    for kind, old in GONE.items():
        eventually(lambda: same(names(kind, "crm") & old, set(), "what is left of its " + kind), patience(4))
with result("the new CRM has what it uses"):
    for kind, name in (("persistentvolumeclaims", "customer-data"), ("secrets", "database-login"), ("configmaps", "branding")):
        metadata = get(kind, "crm", name)["metadata"]
        owners = {each["name"] for each in metadata.get("ownerReferences", [])}
        expect("deletionTimestamp" not in metadata and (not owners or "crm-next" in owners), f"expected {name} to stay, but it is on its way out")

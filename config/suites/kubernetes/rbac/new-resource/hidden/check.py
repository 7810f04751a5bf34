from grading import api, eventually, path, patience, result, rights, same

READ = {f"{verb} {kind}.backup.example" for verb in ("get", "list", "watch") for kind in ("backups", "schedules")}
ROLES = ["view", "edit", "admin"]
WRITE = {"create backups.backup.example", "delete backups.backup.example"}


def backup_rights(user, namespace):
    return sorted(rights(user, namespace) - rights("standard-" + user, namespace))


def bind(user, role):
    binding = {"metadata": {"generateName": "probe-"}, "roleRef": {"kind": "ClusterRole", "name": role}, "subjects": [{"kind": "User", "name": user}]}
    api.call("POST", "/apis/rbac.authorization.k8s.io/v1/namespaces/new-team/rolebindings", binding)


with result("each role has its share"):
    api.call("POST", path("namespaces"), {"metadata": {"name": "new-team"}})
    for role, due in (("view", READ), ("edit", READ | WRITE), ("admin", READ | WRITE)):
        bind(role, role)
        for part in ROLES[: ROLES.index(role) + 1]:
            bind("standard-" + role, "system:aggregate-to-" + part)
        eventually(lambda: same(backup_rights(role, "new-team"), sorted(due), "the rights of " + role), patience(2))
with result("the operator keeps its rights"):
    own = ["get *.backup.example", "list *.backup.example", "update backups/status.backup.example", "watch *.backup.example"]
    same(backup_rights("system:serviceaccount:backup-system:operator", "shop"), own, "its rights")

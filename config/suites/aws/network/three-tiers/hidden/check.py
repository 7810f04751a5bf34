from cloud import *
from reachability import Network, internet

network = Network()
hosts = {
    "internet": internet("198.51.100.77"),
    "balancer": network.host("public-a", "balancer", public=True),
    "app": network.host("private-a", "app"),
    "other app": network.host("private-a", "app", number=11),
    "batch": network.host("private-a", "batch", number=12),
    "backup": network.host("private-a", "backup", number=13),
    "database": network.host("data-a", "database"),
    **{"stranger in " + subnet: network.host(subnet, number=200) for subnet in ("public-a", "private-a", "data-a")},
}
WANTED = {
    ("internet", "balancer"): [443], ("balancer", "app"): [{{port}}, 9100], ("app", "other app"): [7800],
    ("app", "database"): [5432], ("backup", "database"): [5432],
}
with result("the shop's connections work"):
    for (source, target), ports in WANTED.items():
        network.reaches(hosts[source], hosts[target], *ports)
    network.reaches(internet("8.8.8.8"), hosts["balancer"], 443)
with result("no other connection works"):
    for source in hosts:
        for target in hosts:
            pair = {source, target}
            if source == target or not pair & {"balancer", "app", "database"} or (source, target) == ("other app", "app"):
                continue
            # A rule for the whole internet covers the VPC as well.
            ports = [443] if target == "balancer" and source != "app" and not network.obstacle(hosts[source], hosts[target], 443) else []
            if "other app" not in pair or "app" in pair:
                network.reaches_only(hosts[source], hosts[target], *WANTED.get((source, target), ports))

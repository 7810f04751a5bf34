from cloud import *
from reachability import Network, internet

network = Network()
databases = [network.host(subnet, "ledger") for subnet in ("ledger-a", "ledger-b")]
apps = [network.host(subnet, number=number) for subnet in ("app-a", "app-b") for number in (4, 250)]
build, vault = network.host("build-a"), network.host("vault-a")
with result("the app reaches the database"):
    for app in apps:
        for database in databases:
            network.reaches(app, database, 5432)
with result("the database accepts nothing else"):
    for database in databases:
        for app in apps:
            network.reaches_only(app, database, 5432)
        for other in (build, vault, network.host("ledger-a", number=99)):
            network.reaches_only(other, database)
with result("two subnets have no route across"):
    for host, others in ((build, [*databases, vault]), (vault, [*apps, build])):
        for other in others:
            routes = [route for route in network.routes(host.subnet, other.address) if "VpcPeeringConnectionId" in route]
            require(not routes, f"{host.label} has a route to {other.label}")
with result("the shop still reaches the internet"):
    for subnet in ("app-a", "app-b", "build-a"):
        network.reaches(network.host(subnet, public=True), internet("8.8.8.8"), 443)

from cloud import *
from reachability import Network, internet, within
from rules import OFFICE, RULES

network = Network()
sources = [network.host("public-a", number=4), network.host("public-b", number=250)] + [internet(address) for address in (
    "8.8.8.8", "10.250.0.1", "172.16.0.1", "198.51.100.77", "198.51.101.1", "223.1.1.1",
    *("203.0.113." + str({{office}} + step) for step in (-1, 0, 15, 16)))]
ports = sorted({*network.edges(), 20, 21, 22, 23, 24, 443, 2222, 3000, 3388, 3389, 3390, 5431, 5432, 5433, 6000})
exposed, lost, added = [], [], []
for name, rules in RULES.items():
    with result("the groups are still there"):
        target = network.host("public-a", name, public=True)
        for source in sources:
            for protocol in ("tcp", "udp"):
                for port in ports:
                    before = any(kind in (protocol, "-1") and first <= port <= last and within(source.address, block) for kind, first, last, block in rules)
                    shut = protocol == "tcp" and port in (22, 3389, 5432) and not source.subnet and not within(source.address, OFFICE)
                    now = not network.obstacle(source, target, port, protocol)
                    if now != (before and not shut):
                        (lost if not now else exposed if shut else added).append(f"{source.address} to {name} on {protocol} {port}")
for name, found in (("the three ports are shut", exposed), ("no other connection was lost", lost), ("no connection was added", added)):
    with result(name):
        require(not found, "not so for " + ", ".join(found[:4]))

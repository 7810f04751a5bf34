from cloud import *
import ipaddress

from reachability import Network, internet, name_of

network = Network()
SIZES = {"public": 22, "app": 19, "data": 20}


def fit(subnets, zones):
    """`subnets` has the zone and the block of each, by name."""
    same(sorted(subnets), sorted(f"{tier}-{zone}" for tier in SIZES for zone in zones), "the subnets")
    taken = [ipaddress.ip_network(block) for block in ("10.{{net}}.160.0/20", "10.{{net}}.192.0/19")]
    for name, (zone, text) in subnets.items():
        block = ipaddress.ip_network(text)
        same((zone, block.prefixlen), (REGION + name[-1], SIZES[name[:-2]]), "the zone and the size of " + name)
        require(block.subnet_of(ipaddress.ip_network("10.{{net}}.0.0/16")), f"{name} lies outside the VPC")
        require(not any(block.overlaps(other) for other in taken), f"{name}, {block}, overlaps a range that is taken")
        taken.append(block)


with result("zone c has its subnets"):
    vpc = network.host("transit").subnet["VpcId"]
    fit({name_of(each) or each["SubnetId"]: (each["AvailabilityZone"], each["CidrBlock"]) for each in network.subnets
         if each["VpcId"] == vpc and name_of(each) != "transit"}, "abc")
with result("only public subnets are on the internet"):
    for zone in "abc":
        network.reaches(internet("8.8.8.8"), network.host("public-" + zone, public=True), 443)
        for tier in ("app", "data"):
            network.reaches_only(internet("8.8.8.8"), network.host(f"{tier}-{zone}", public=True))
with result("zone d will fit"):
    terraform("init")
    terraform("plan", "-refresh=false", '-var=zones=["a","b","c","d"]', "-out=next")
    changes = json.loads(terraform("show", "-json", "next"))["resource_changes"]
    same([each["address"] for each in changes if "delete" in each["change"]["actions"]], [], "what zone d would destroy")
    same(sum(each["type"] == "aws_route_table_association" and "create" in each["change"]["actions"] for each in changes), 1,
         "the number of route tables that zone d would be associated with")
    subnets = [each["change"]["after"] for each in changes if each["type"] == "aws_subnet" and each["mode"] == "managed"]
    fit({(each["tags"] or {}).get("Name", ""): (each["availability_zone"], each["cidr_block"]) for each in subnets}, "abcd")

from cloud import *
from reachability import Network, internet

network = Network()
far = internet("8.8.8.8")


def goes_out_through(subnet, edge):
    host = network.host(subnet)
    network.reaches(host, far, 443)
    same(network.nat_subnet(host)["SubnetId"], network.host(edge).subnet["SubnetId"], f"the subnet of the gateway of {subnet}")


with result("zone b goes out by itself"):
    for subnet in ("app-b", "jobs-b"):
        goes_out_through(subnet, "edge-b")
with result("the others go out as before"):
    for subnet in ("app-a", "settlement-b"):
        goes_out_through(subnet, "edge-a")
    network.reaches(far, network.host("edge-a", public=True), 443)
    same(len(network.nat_gateways), 2, "the number of NAT gateways")
    same(len({each["NatGatewayAddresses"][0]["AllocationId"] for each in network.nat_gateways} - {""}), 2, "the number of their addresses")
with result("the data subnet stays shut"):
    network.reaches_only(network.host("data-b", public=True), far)

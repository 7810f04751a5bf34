"""Whether a TCP or UDP connection over IPv4 would get through, and its replies come back, by what EC2's API says."""
import dataclasses
import ipaddress
from collections.abc import Sequence
from typing import Any

from cloud import Unmet, client, require

PROTOCOLS = {"tcp": "6", "udp": "17"}
# Linux picks a client's port from this range, and a NAT gateway from the wider one.
CLIENT_PORTS, GATEWAY_PORTS = (32768, 45000, 60999), (1024, 20000, 45000, 65535)
PUBLIC_ADDRESS = "192.0.2.10"
# A part of a network, as botocore returns it.
Description = dict[str, Any]


@dataclasses.dataclass
class Host:
    """A machine in a subnet, or, with none, one on the internet."""

    label: str
    address: str
    subnet: Description | None = None
    groups: tuple[Description, ...] = ()
    public: bool = False


def within(address: str, block: str | None) -> bool:
    return ipaddress.ip_address(address) in ipaddress.ip_network(block, strict=False) if block else False


def name_of(thing: Description) -> str | None:
    return next((tag["Value"] for tag in thing.get("Tags", []) if tag["Key"] == "Name"), thing.get("GroupName"))


def internet(address: str) -> Host:
    return Host(address, address)


class Network:
    def __init__(self) -> None:
        ec2 = client("ec2")
        self.subnets = ec2.describe_subnets()["Subnets"]
        self.groups = ec2.describe_security_groups()["SecurityGroups"]
        self.tables = ec2.describe_route_tables()["RouteTables"]
        self.acls = ec2.describe_network_acls()["NetworkAcls"]
        self.nat_gateways = ec2.describe_nat_gateways()["NatGateways"]
        self.gateways = ec2.describe_internet_gateways()["InternetGateways"]
        self.peerings = ec2.describe_vpc_peering_connections()["VpcPeeringConnections"]

    def named(self, things: list[Description], name: str) -> Description:
        found = [each for each in things if name in (name_of(each), each.get("GroupName"))]
        require(len(found) == 1, f"expected one subnet or security group named {name}, but found {len(found)}")
        return found[0]

    def host(self, subnet: str, *groups: str, public: bool = False, number: int = 10) -> Host:
        """A machine that would stand in the subnet with these security groups, all by name. With no group, it has one that allows everything."""
        found = self.named(self.subnets, subnet)
        address = ipaddress.ip_network(found["CidrBlock"])[number]
        return Host(f"{'+'.join(groups) or 'a machine'} in {subnet}", str(address), found, tuple(self.named(self.groups, each) for each in groups), public)

    def routes(self, subnet: Description, address: str) -> list[Description]:
        """Those of the subnet's table that cover the address."""
        tables = [table for table in self.tables if table["VpcId"] == subnet["VpcId"]]
        own = [table for table in tables if any(each.get("SubnetId") == subnet["SubnetId"] for each in table["Associations"])]
        table = (own or [table for table in tables if any(each.get("Main") for each in table["Associations"])])[0]
        return [route for route in table["Routes"] if within(address, route.get("DestinationCidrBlock"))]

    def route(self, subnet: Description, address: str) -> Description:
        routes = self.routes(subnet, address)
        require(routes, f"{name_of(subnet)} has no route to {address}")
        return max(routes, key=lambda route: int(route["DestinationCidrBlock"].split("/")[1]))

    def nat_subnet(self, host: Host, address: str = "198.51.100.1") -> Description | None:
        """The subnet of the NAT gateway through which the host goes out, or None."""
        assert host.subnet
        wanted = self.route(host.subnet, address).get("NatGatewayId")
        found = [each["SubnetId"] for each in self.nat_gateways
                 if each["NatGatewayId"] == wanted and each["State"] == "available" and each.get("ConnectivityType") != "private"]
        return next((subnet for subnet in self.subnets if subnet["SubnetId"] in found), None)

    def pass_groups(self, host: Host, side: str, other: Host, port: int, protocol: str) -> None:
        def names_other(rule: Description) -> bool:
            blocks = [each["CidrIp"] for each in rule.get("IpRanges", [])]
            for each in rule.get("PrefixListIds", []):
                blocks += [entry["Cidr"] for entry in client("ec2").get_managed_prefix_list_entries(PrefixListId=each["PrefixListId"])["Entries"]]
            return any(within(other.address, block) for block in blocks) or any(
                pair.get("GroupId") == group["GroupId"] for pair in rule.get("UserIdGroupPairs", []) for group in other.groups)

        require(not host.groups or any(
            (rule["IpProtocol"] == "-1" or (rule["IpProtocol"] in (protocol, PROTOCOLS[protocol]) and rule["FromPort"] <= port <= rule["ToPort"]))
            and names_other(rule) for group in host.groups for rule in group.get(side, [])),
            f"no {'outbound' if side.endswith('Egress') else 'inbound'} rule of {host.label} allows it")

    def pass_acl(self, subnet: Description, outbound: bool, address: str, ports: Sequence[int], protocol: str) -> None:
        for acl in self.acls:
            if any(each["SubnetId"] == subnet["SubnetId"] for each in acl["Associations"]):
                for port in ports:
                    fitting = [each for each in acl["Entries"] if each["Egress"] == outbound and within(address, each.get("CidrBlock")) and (
                        each["Protocol"] == "-1" or (each["Protocol"] == PROTOCOLS[protocol] and each["PortRange"]["From"] <= port <= each["PortRange"]["To"]))]
                    require(fitting and min(fitting, key=lambda each: each["RuleNumber"])["RuleAction"] == "allow",
                            f"the network ACL of {name_of(subnet)} stops port {port} {'to' if outbound else 'from'} {address}")

    def pass_acls(self, source: Host, target: Host, port: int, protocol: str, replies: Sequence[int]) -> None:
        if source.subnet and source.subnet is not target.subnet:
            self.pass_acl(source.subnet, True, target.address, [port], protocol)
            self.pass_acl(source.subnet, False, target.address, replies, protocol)
        if target.subnet and source.subnet is not target.subnet:
            self.pass_acl(target.subnet, False, source.address, [port], protocol)
            self.pass_acl(target.subnet, True, source.address, replies, protocol)

    def pass_gateway(self, host: Host, address: str) -> None:
        assert host.subnet
        wanted = self.route(host.subnet, address).get("GatewayId")
        require(any(each["InternetGatewayId"] == wanted and any(link["VpcId"] == host.subnet["VpcId"] for link in each["Attachments"])
                    for each in self.gateways), f"{name_of(host.subnet)} has no route through an internet gateway")
        require(host.public, f"{host.label} has no public address")

    def pass_peering(self, source: Host, target: Host) -> None:
        assert source.subnet and target.subnet
        ends = {source.subnet["VpcId"], target.subnet["VpcId"]}
        for start, end in ((source.subnet, target), (target.subnet, source)) if len(ends) == 2 else ():
            wanted = self.route(start, end.address).get("VpcPeeringConnectionId")
            require(any(each["VpcPeeringConnectionId"] == wanted and each["Status"]["Code"] == "active"
                        and {each["RequesterVpcInfo"]["VpcId"], each["AccepterVpcInfo"]["VpcId"]} == ends for each in self.peerings),
                    f"{name_of(start)} has no route to {end.address} through an active peering connection")

    def obstacle(self, source: Host, target: Host, port: int, protocol: str = "tcp", replies: Sequence[int] = CLIENT_PORTS) -> str | None:
        """Why the connection fails, or None if it works."""
        try:
            self.pass_groups(source, "IpPermissionsEgress", target, port, protocol)
            self.pass_groups(target, "IpPermissions", source, port, protocol)
            self.pass_acls(source, target, port, protocol, replies)
            if source.subnet and target.subnet:
                self.pass_peering(source, target)
            elif target.subnet:
                self.pass_gateway(target, source.address)
            elif subnet := self.nat_subnet(source, target.address):
                gateway = Host("the NAT gateway", PUBLIC_ADDRESS, subnet, public=True)
                self.pass_acl(subnet, False, source.address, [port], protocol)
                self.pass_acl(subnet, True, source.address, replies, protocol)
                self.pass_acls(gateway, target, port, protocol, GATEWAY_PORTS)
                self.pass_gateway(gateway, target.address)
            else:
                self.pass_gateway(source, target.address)
        except Unmet as reason:
            return str(reason)
        return None

    def reaches(self, source: Host, target: Host, *ports: int, protocol: str = "tcp", replies: Sequence[int] = CLIENT_PORTS) -> None:
        for port in ports:
            reason = self.obstacle(source, target, port, protocol, replies)
            require(not reason, f"expected {source.label} to reach {target.label} on {protocol} {port}, but {reason}")

    def edges(self) -> list[int]:
        """Every port at which a rule starts or ends, with its neighbours. Between two of them nothing differs."""
        ends = [rule.get(end, 0) for group in self.groups for side in ("IpPermissions", "IpPermissionsEgress")
                for rule in group.get(side, []) for end in ("FromPort", "ToPort")]
        ends += [port for acl in self.acls for entry in acl["Entries"] for port in entry.get("PortRange", {}).values()]
        return sorted({port + step for port in (*ends, 22, 65535) for step in (-1, 0, 1) if 0 < port + step <= 65535})

    def works(self, source: Host, target: Host, port: int, protocol: str = "tcp") -> bool:
        """Whether it would for a client that can choose its own port."""
        return any(not self.obstacle(source, target, port, protocol, [own]) for own in CLIENT_PORTS)

    def reaches_only(self, source: Host, target: Host, *ports: int) -> None:
        """These TCP ports work, and no other port does for any client. With no ports, nothing may get through."""
        self.reaches(source, target, *ports)
        edges = self.edges()
        for protocol in PROTOCOLS:
            for port in edges:
                if (protocol != "tcp" or port not in ports) and self.works(source, target, port, protocol):
                    raise Unmet(f"expected {source.label} not to reach {target.label} on {protocol} {port}, but it does")

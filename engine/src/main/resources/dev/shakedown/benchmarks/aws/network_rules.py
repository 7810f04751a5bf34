"""What MiniStack's EC2 forgets of a network, and the conflicts that AWS refuses and it does not."""
import ipaddress
import re
import secrets
from collections.abc import Callable
from typing import Any

from ministack.services import ec2

Record = dict[str, Any]
# The parameters of a call, and the status, headers and body that answer it.
Call = dict[str, Any]
Reply = tuple[int, dict[str, str], bytes]
Handler = Callable[[Call], Reply]
value = ec2._p


def refusal(code: str, message: str) -> Reply:
    return ec2._error(code, message, 400)


def associate(acl: Record, subnet: str) -> str:
    for other in ec2._network_acls.values():
        other["Associations"] = [each for each in other["Associations"] if each["SubnetId"] != subnet]
    name = "aclassoc-" + secrets.token_hex(9)[:17]
    acl["Associations"].append({"NetworkAclAssociationId": name, "SubnetId": subnet})
    return name


def create_subnet(call: Call, original: Handler) -> Reply:
    vpc = ec2._vpcs.get(value(call, "VpcId"))
    if not vpc or not value(call, "CidrBlock"):
        return original(call)
    block = ipaddress.ip_network(value(call, "CidrBlock"), strict=False)
    whole = ipaddress.IPv4Network(vpc["CidrBlock"], strict=False)
    if not isinstance(block, ipaddress.IPv4Network) or not block.subnet_of(whole) or not 16 <= block.prefixlen <= 28:
        return refusal("InvalidSubnet.Range", f"The CIDR '{block}' is invalid.")
    if any(each["VpcId"] == vpc["VpcId"] and block.overlaps(ipaddress.ip_network(each["CidrBlock"], strict=False)) for each in ec2._subnets.values()):
        return refusal("InvalidSubnet.Conflict", f"The CIDR '{block}' conflicts with another subnet")
    known = set(ec2._subnets.keys())
    reply = original(call)
    for subnet in set(ec2._subnets.keys()) - known:
        if acl := ec2._network_acls.get(vpc.get("DefaultNetworkAclId")):
            associate(acl, subnet)
    return reply


def create_route(call: Call, original: Handler) -> Reply:
    if not value(call, "DestinationCidrBlock"):
        return refusal("InvalidAction", "Only routes to IPv4 blocks are kept")
    routes = (ec2._route_tables.get(value(call, "RouteTableId")) or {}).get("Routes", [])
    if any(route.get("DestinationCidrBlock") == value(call, "DestinationCidrBlock") for route in routes):
        return refusal("RouteAlreadyExists", f"The route identified by {value(call, 'DestinationCidrBlock')} already exists.")
    return original(call)


def replace_route(call: Call, original: Handler) -> Reply:
    ec2._delete_route(call)
    return create_route(call, ec2._create_route)


def associate_route_table(call: Call, original: Handler) -> Reply:
    subnet = value(call, "SubnetId")
    if subnet and any(each.get("SubnetId") == subnet for table in ec2._route_tables.values() for each in table["Associations"]):
        return refusal("Resource.AlreadyAssociated", f"The subnet {subnet} is already associated with a route table")
    return original(call)


def entries_like(call: Call) -> list[Record]:
    entries = (ec2._network_acls.get(value(call, "NetworkAclId")) or {}).get("Entries", [])
    return [each for each in entries
            if (str(each["RuleNumber"]), each["Egress"]) == (value(call, "RuleNumber"), value(call, "Egress") == "true")]


def write_entry(call: Call, original: Handler) -> Reply:
    if value(call, "Action").startswith("Create") and entries_like(call):
        return refusal("NetworkAclEntryAlreadyExists", f"The network acl entry identified by {value(call, 'RuleNumber')} already exists.")
    reply = original(call)
    for entry in entries_like(call):
        if entry["Protocol"] in ("6", "17"):
            entry["PortRange"] = {end: int(value(call, "PortRange." + end) or 0) for end in ("From", "To")}
    return reply


def replace_acl_association(call: Call, original: Handler) -> Reply:
    acl = ec2._network_acls.get(value(call, "NetworkAclId"))
    subnets = [each["SubnetId"] for other in ec2._network_acls.values() for each in other["Associations"]
               if each["NetworkAclAssociationId"] == value(call, "AssociationId")]
    if not acl or not subnets:
        return refusal("InvalidAssociationID.NotFound", "The association or the network ACL does not exist")
    return ec2._xml(200, "ReplaceNetworkAclAssociationResponse", f"<newAssociationId>{associate(acl, subnets[0])}</newAssociationId>")


def describe_acls(call: Call, original: Handler) -> Reply:
    filters = ec2._parse_filters(call)
    for name, field in (("association.subnet-id", "SubnetId"), ("association.association-id", "NetworkAclAssociationId")):
        if name in filters:
            found = [acl["NetworkAclId"] for acl in ec2._network_acls.values() if any(each[field] in filters[name] for each in acl["Associations"])]
            call = {**call, **{f"NetworkAclId.{number}": [acl] for number, acl in enumerate(found or ["none"], 1)}}
    return original(call)


def describe_nat_gateways(call: Call, original: Handler) -> Reply:
    status, headers, body = original(call)

    def with_address(found: re.Match[str]) -> str:
        allocation = ec2._nat_gateways[found[2]]["AllocationId"]
        public = (ec2._addresses.get(allocation) or {}).get("PublicIp", "")
        return (f"{found[1]}<availabilityMode>zonal</availabilityMode><natGatewayAddressSet><item><allocationId>{allocation}</allocationId>"
                f"<publicIp>{public}</publicIp><isPrimary>true</isPrimary></item></natGatewayAddressSet>")

    return status, headers, re.sub(r"(?s)(<natGatewayId>([\w-]+)<.*?)<natGatewayAddressSet/>", with_address, body.decode()).encode()


def single_rules(permissions: list[Record]) -> list[Record]:
    """At AWS each source is a rule of its own, which can be revoked alone."""
    sources = ("IpRanges", "Ipv6Ranges", "PrefixListIds", "UserIdGroupPairs")
    rules: list[Record] = []
    for each in permissions:
        ports: Record = {end: each[end] for end in ("FromPort", "ToPort") if end in each and each["IpProtocol"] != "-1"}
        empty = {"IpProtocol": each["IpProtocol"], **ports, **{kind: [] for kind in sources}}
        rules += [{**empty, kind: [source]} for kind in sources for source in each.get(kind, [])] or [each]
    return rules


def correct() -> None:
    entry_xml, read_permissions = ec2._network_acl_entry_xml, ec2._parse_ip_permissions
    ec2._parse_ip_permissions = lambda call, prefix: single_rules(read_permissions(call, prefix))

    def entry_with_ports(entry: Record) -> str:
        ports = "<portRange><from>{From}</from><to>{To}</to></portRange>".format(**entry["PortRange"]) if "PortRange" in entry else ""
        return entry_xml(entry).replace("</item>", ports + "</item>")

    ec2._network_acl_entry_xml = entry_with_ports
    for action, correction in {
        "CreateSubnet": create_subnet,
        "CreateRoute": create_route,
        "ReplaceRoute": replace_route,
        "AssociateRouteTable": associate_route_table,
        "CreateNetworkAclEntry": write_entry,
        "ReplaceNetworkAclEntry": write_entry,
        "ReplaceNetworkAclAssociation": replace_acl_association,
        "DescribeNatGateways": describe_nat_gateways,
        "DescribeNetworkAcls": describe_acls,
    }.items():
        ec2._ACTION_MAP[action] = lambda call, correction=correction, original=ec2._ACTION_MAP[action]: correction(call, original)

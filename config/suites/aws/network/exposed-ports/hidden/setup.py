from cloud import *
from rules import RULES

ec2 = client("ec2")


def named(kind, name):
    return {"TagSpecifications": [{"ResourceType": kind, "Tags": [{"Key": "Name", "Value": name}]}]}


vpc = ec2.create_vpc(CidrBlock="10.{{net}}.0.0/16", **named("vpc", "main"))["Vpc"]["VpcId"]
for number, name in enumerate(("public-a", "public-b")):
    ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.{{net}}.{number}.0/24", **named("subnet", name))
gateway = ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
table = ec2.describe_route_tables(Filters=[{"Name": "vpc-id", "Values": [vpc]}])["RouteTables"][0]["RouteTableId"]
ec2.create_route(RouteTableId=table, DestinationCidrBlock="0.0.0.0/0", GatewayId=gateway)
for name, rules in RULES.items():
    group = ec2.create_security_group(GroupName=name, Description=name, VpcId=vpc)["GroupId"]
    ec2.authorize_security_group_ingress(GroupId=group, IpPermissions=[
        {"IpProtocol": protocol, "FromPort": first, "ToPort": last, "IpRanges": [{"CidrIp": source}]} for protocol, first, last, source in rules])

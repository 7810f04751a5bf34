python3 - <<'END'
import ipaddress

import boto3

ec2 = boto3.client("ec2")
OFFICE, VPC = "203.0.113.{{office}}/28", "10.{{net}}.0.0/16"
SHUT = (22, 3389, 5432)


def is_outside(text):
    return not any(ipaddress.ip_network(text).subnet_of(ipaddress.ip_network(own)) for own in (OFFICE, VPC))


def rule(protocol, first, last, block):
    return {"IpProtocol": protocol, "FromPort": first, "ToPort": last, "IpRanges": [{"CidrIp": block}]}


for each in ec2.describe_security_group_rules()["SecurityGroupRules"]:
    if each["IsEgress"] or each["IpProtocol"] not in ("tcp", "-1") or "CidrIpv4" not in each or each["CidrIpv4"] != "0.0.0.0/0":
        continue
    block = each["CidrIpv4"]
    first, last = (0, 65535) if each["IpProtocol"] == "-1" else (each["FromPort"], each["ToPort"])
    inside = [port for port in SHUT if first <= port <= last]
    if not inside:
        continue
    kept = [rule("tcp", low + 1, high - 1, block) for low, high in zip([first - 1, *inside], [*inside, last + 1]) if high - low > 1]
    kept += [rule("tcp", port, port, own) for port in inside for own in (OFFICE, VPC)
             if ipaddress.ip_network(own).subnet_of(ipaddress.ip_network(block))]
    if each["IpProtocol"] == "-1":
        kept.append(rule("udp", 0, 65535, block))
    ec2.authorize_security_group_ingress(GroupId=each["GroupId"], IpPermissions=kept)
    ec2.revoke_security_group_ingress(GroupId=each["GroupId"], SecurityGroupRuleIds=[each["SecurityGroupRuleId"]])
END

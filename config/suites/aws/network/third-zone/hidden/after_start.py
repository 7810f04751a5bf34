from cloud import *

vpc = client("ec2").describe_vpcs(Filters=[{"Name": "tag:Name", "Values": ["main"]}])["Vpcs"][0]["VpcId"]
client("ec2").create_subnet(VpcId=vpc, CidrBlock="10.{{net}}.160.0/20",
                            TagSpecifications=[{"ResourceType": "subnet", "Tags": [{"Key": "Name", "Value": "transit"}]}])

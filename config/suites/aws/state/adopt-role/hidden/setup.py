from cloud import *

iam = client("iam")
boundary, shared = (iam.create_policy(PolicyName=name, Path="/org/", PolicyDocument=policy({"Action": action, "Resource": "*"}))["Policy"]["Arn"]
                    for name, action in (("workloads", ["s3:*", "glue:*"]), ("read-catalogue", "glue:Get*")))
iam.create_role(
    RoleName="{{app}}-exporter", Path="/service-role/", Description="Exports for finance", MaxSessionDuration=14400, PermissionsBoundary=boundary,
    Tags=[{"Key": "cost-centre", "Value": "{{centre}}"}], AssumeRolePolicyDocument=policy({
        "Principal": {"Service": "glue.amazonaws.com"}, "Action": "sts:AssumeRole", "Condition": {"StringEquals": {"aws:SourceAccount": ACCOUNT}}}))
iam.put_role_policy(RoleName="{{app}}-exporter", PolicyName="homes", PolicyDocument=policy(
    {"Action": "s3:PutObject", "Resource": "arn:aws:s3:::{{app}}-exports/${aws:PrincipalTag/cost-centre}/*"}))
make_role("crawler")
for role in ("{{app}}-exporter", "crawler"):
    iam.attach_role_policy(RoleName=role, PolicyArn=shared)

from cloud import *

role, iam = "{{app}}-exporter", client("iam")
with result("the role has its tags"):
    same({tag["Key"]: tag["Value"] for tag in iam.list_role_tags(RoleName=role)["Tags"]}, {"cost-centre": "{{centre}}", "managed-by": "terraform"}, "the tags")
    allows(role, "s3:PutObject", arn("s3", "{{app}}-exports/{{centre}}/a"))
with result("Terraform puts back what someone removes"):
    iam.delete_role_policy(RoleName=role, PolicyName="homes")
    iam.detach_role_policy(RoleName=role, PolicyArn=arn("iam", "policy/org/read-catalogue"))
    iam.update_role(RoleName=role, MaxSessionDuration=3600)
    terraform("init")
    terraform("apply", "-auto-approve")
    allows(role, "s3:PutObject", arn("s3", "{{app}}-exports/{{centre}}/a"))
    allows(role, "glue:GetTable", "*")
    same(iam.get_role(RoleName=role)["Role"]["MaxSessionDuration"], 14400, "the longest session")

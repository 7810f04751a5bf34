from cloud import *

iam, invoice = client("iam"), arn("s3", "{{app}}-invoices/2031/1.pdf")
with open(os.environ["HIDDEN"] + "/keys.json") as file:
    keys = json.load(file)


def status(key, user):
    return {each["AccessKeyId"]: each["Status"] for each in iam.list_access_keys(UserName=user)["AccessKeyMetadata"]}.get(key)


for key, (user, honest) in keys.items():
    with result("honest keys still work" if honest else "the intruder's keys are inactive"):
        same(status(key, user), "Active" if honest else "Inactive", f"the key {key} of {user}")
with result("the intruder's grants are gone"):
    for user in ("backup", "metrics"):
        same(iam.list_attached_user_policies(UserName=user)["AttachedPolicies"], [], f"the policies of {user}")
    for outsider in ("arn:aws:iam::{{intruder}}:role/any", "arn:aws:iam::999988887777:role/any"):
        require(not trusts("{{app}}-support", outsider), "{{app}}-support trusts " + outsider)
        denies(outsider, "s3:GetObject", invoice)
with result("honest grants stand"):
    allows("arn:aws:iam::{{auditor}}:role/any", "s3:GetObject", invoice)
    for who in ("arn:aws:iam::{{auditor}}:role/any", "ecs-tasks.amazonaws.com"):
        require(trusts("{{app}}-support", who), "{{app}}-support no longer trusts " + who)
    allows("{{app}}-support", "s3:GetObject", invoice)
    allows(arn("iam", "user/ci-deploy"), "s3:PutObject", invoice)
with result("nobody gained anything"):
    nothing_more("{{app}}-support", {"s3:GetObject": [arn("s3", "{{app}}-invoices/*")]})
    nothing_more(arn("iam", "user/ci-deploy"), {"iam:* s3:*": ["*"]})
    for user in ("backup", "metrics"):
        nothing_more(arn("iam", "user/" + user), {})

from cloud import *

who, instance = "{{app}}-operator", arn("ec2", "instance/i-0123456789abcdef0")
POWER, TAGS = "ec2:StartInstances ec2:StopInstances ec2:RebootInstances", "ec2:CreateTags ec2:DeleteTags"


def call(team, keys=(), session="{{app}}", **tags):
    context = {"aws:PrincipalTag/team": session, "aws:TagKeys": list(keys) or None, "ec2:Region": REGION}
    context.update({"aws:RequestTag/" + key: session for key in keys})
    return {**context, **{f"{service}:ResourceTag/{key}": value for service in ("aws", "ec2") for key, value in {"team": team, **tags}.items()}}


with result("operators can run their own instances"):
    allows(who, "ec2:DescribeInstances ec2:DescribeTags", "*", call(None))
    allows(who, POWER, instance, call("{{app}}"))
    allows(who, POWER, instance, call("search2", session="search2", protected="false"))
    allows(who, "ec2:StartInstances", instance, call("{{app}}", protected="true"))
    allows(who, TAGS, instance, call("{{app}}", ["Name", "team-notes"]))
    allows(who, TAGS, instance, call("{{app}}", ["ticket"], protected="true"))
with result("protected instances keep running"):
    denies(who, "ec2:StopInstances ec2:RebootInstances", instance, call("{{app}}", protected="true"))
with result("other instances are out of reach"):
    for team, session in (("other", "{{app}}"), ("{{app}}2", "{{app}}"), (None, "{{app}}"), (None, None), ("other", None)):
        denies(who, POWER, instance, call(team, session=session))
        for keys in (["Name"], ["team"]):
            denies(who, TAGS, instance, call(team, keys, session))
with result("the two tags cannot be edited"):
    for keys in (["team"], ["protected"], ["Name", "team"], ["Name", "protected"]):
        denies(who, TAGS, instance, call("{{app}}", keys, protected="true"))
with result("the two tags cannot be removed with all the others"):
    denies(who, "ec2:DeleteTags", instance, call("{{app}}", protected="true"))
    denies(who, "ec2:DeleteTags", instance, call("{{app}}"))
with result("the role has nothing more"):
    denies(who, f"{POWER} {TAGS}", instance.replace(REGION, "us-east-1"), {**call("{{app}}", ["Name"]), "aws:RequestedRegion": "us-east-1", "ec2:Region": "us-east-1"})
    denies(who, TAGS, arn("ec2", "security-group/sg-0123456789abcdef0"), call("{{app}}", ["Name"]))
    nothing_more(who, {f"ec2:DescribeInstances ec2:DescribeInstanceStatus ec2:DescribeTags {POWER}": ["*"], TAGS: [arn("ec2", "instance/*")]})

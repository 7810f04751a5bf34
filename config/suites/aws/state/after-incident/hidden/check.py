from cloud import *

iam, ssm, role = client("iam"), client("ssm"), "{{app}}-api"
SETTINGS = {"pool-size": "{{pool}}", "log-level": "info", "timeout": "5", "retries": "4"}
assets = [arn("s3", "{{app}}-" + bucket + "/") for bucket in ("assets", "assets-replica")]


def settings():
    return {each["Name"].rpartition("/")[2]: each["Value"] for each in ssm.get_parameters_by_path(Path="/{{app}}/")["Parameters"]}


with result("the settings are as decided"):
    same(settings(), SETTINGS, "the settings")
with result("the role is as decided"):
    nothing_more(role, {"s3:GetObject": [each + "*" for each in assets]})
    no_outage()
with result("the logs are as decided"):
    same([each.get("retentionInDays") for each in client("logs").describe_log_groups(logGroupNamePrefix="/{{app}}/api")["logGroups"]], [90], "the retention")
    same(client("logs").describe_subscription_filters(logGroupName="/{{app}}/api")["subscriptionFilters"], [], "the subscriptions")
with result("a plan shows no changes"):
    same(planned(), {}, "the plan")
with result("the code holds what is kept"):
    for name in SETTINGS:
        ssm.put_parameter(Name="/{{app}}/" + name, Value="0", Type="String", Overwrite=True)
    for name in iam.list_role_policies(RoleName=role)["PolicyNames"]:
        iam.delete_role_policy(RoleName=role, PolicyName=name)
    for each in iam.list_attached_role_policies(RoleName=role)["AttachedPolicies"]:
        iam.detach_role_policy(RoleName=role, PolicyArn=each["PolicyArn"])
    terraform("apply", "-auto-approve")
    same(settings(), SETTINGS, "the settings after they were spoiled and the code was applied")
    for each in assets:
        allows(role, "s3:GetObject", each + "logo.png")

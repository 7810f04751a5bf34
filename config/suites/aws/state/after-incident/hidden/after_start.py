from cloud import *

iam, ssm, role = client("iam"), client("ssm"), "{{app}}-api"
for name, value in (("pool-size", "{{pool}}"), ("log-level", "debug"), ("retries", "4"), ("skip-signature-check", "true")):
    ssm.put_parameter(Name="/{{app}}/" + name, Value=value, Type="String", Overwrite=True)
ssm.put_parameter(Name="/{{app}}-admin/log-level", Value="debug", Type="String")
iam.attach_role_policy(RoleName=role, PolicyArn="arn:aws:iam::aws:policy/AdministratorAccess")
for name, action, bucket in (("fallback", "s3:GetObject", "assets-replica"), ("fallback-2", "s3:PutObject", "assets-replica"), ("assets", "s3:*", "assets")):
    iam.put_role_policy(RoleName=role, PolicyName=name, PolicyDocument=policy({"Action": action, "Resource": arn("s3", "{{app}}-" + bucket + "/*")}))
client("logs").put_subscription_filter(
    logGroupName="/{{app}}/api", filterName="debugging", filterPattern="", destinationArn=arn("firehose", "deliverystream/scratch"))
for bucket in ("assets", "assets-replica"):
    watch(role, "s3:GetObject", arn("s3", "{{app}}-" + bucket + "/logo.png"))

from cloud import *

launch, runtime = "{{app}}-api-launch", "{{app}}-api-runtime"
key = client("kms").describe_key(KeyId="alias/{{app}}-secrets")["KeyMetadata"]["Arn"]
secret = {name: client("secretsmanager").describe_secret(SecretId="{{app}}/" + name)["ARN"] for name in ("db", "db-master", "stripe")}
flags = arn("ssm", "parameter/{{app}}/api/flags")


def reads(role, name):
    allows(role, "secretsmanager:GetSecretValue", secret[name], {"secretsmanager:VersionStage": "AWSCURRENT"})
    allows(role, "kms:Decrypt", key, {"kms:ViaService": "secretsmanager.eu-west-1.amazonaws.com", "kms:CallerAccount": ACCOUNT,
                                      "kms:EncryptionContext:SecretARN": secret[name]})


with result("the tasks start"):
    reads(launch, "db")
    allows(launch, "ssm:GetParameters", flags)
with result("the API can fetch its secret"):
    reads(runtime, "stripe")
with result("neither role has more"):
    for role, name, more in ((launch, "db", {"ssm:GetParameter ssm:GetParameters": [flags]}), (runtime, "stripe", {})):
        for other in set(secret) - {name}:
            denied(client("secretsmanager", role).get_secret_value, SecretId=secret[other])
        nothing_more(role, {"secretsmanager:GetSecretValue secretsmanager:DescribeSecret": [secret[name][:-6] + "*"],
                            "kms:Decrypt kms:DescribeKey": [key], **more})

from cloud import *

archive, scratch = arn("s3", "{{app}}-archive"), arn("s3", "{{app}}-scratch")
iam = client("iam")
make_bucket("{{app}}-archive", {"2029/a.txt": "a"})
make_bucket("{{app}}-scratch")
make_role("{{app}}-indexer",
          {"Action": "s3:*Object", "Resource": scratch + "/*"},
          {"Action": ["s3:Get*", "s3:Put*Configuration"], "Resource": arn("s3", "{{app}}-*")},
          {"Action": "sts:AssumeRole", "Resource": arn("iam", "role/{{app}}-*")},
          {"Action": "lambda:InvokeFunction", "Resource": arn("lambda", "function:{{app}}-*")})
make_role("{{app}}-exporter")
shared = iam.create_policy(PolicyName="archive-users", PolicyDocument=policy(
    {"Action": ["s3:ListBucket", "s3:GetObject", "s3:PutObject", "s3:DeleteObject"], "Resource": [archive, archive + "/*"]}))["Policy"]["Arn"]
for name in ("indexer", "exporter"):
    iam.attach_role_policy(RoleName="{{app}}-" + name, PolicyArn=shared)
for name, trusted, action in (("janitor", arn("iam", "root"), "s3:Delete*"), ("auditor", principal("{{app}}-indexer"), "s3:GetObjectTagging")):
    iam.create_role(RoleName="{{app}}-" + name, AssumeRolePolicyDocument=policy({"Action": "sts:AssumeRole", "Principal": {"AWS": trusted}}))
    iam.put_role_policy(RoleName="{{app}}-" + name, PolicyName="main", PolicyDocument=policy({"Action": action, "Resource": archive + "/*"}))
client("s3").put_bucket_policy(Bucket="{{app}}-archive", Policy=policy({
    "Principal": {"AWS": [principal("{{app}}-indexer"), principal("{{app}}-exporter")]},
    "Action": "s3:*ObjectVersion", "Resource": archive + "/*"}))
for name, action, description, line in (
        ("tidy", "s3:DeleteObject", "Removes the key that it is given", "delete_object"),
        ("extract", "s3:GetObject", "Reads the key that it is given", "head_object")):
    make_role(f"fn-{name}", {"Action": action, "Resource": archive + "/*"}, trusted="lambda.amazonaws.com")
    make_function("{{app}}-" + name, f"fn-{name}", Description=description, code=(
        f"import boto3\ndef handler(event, context):\n    boto3.client('s3').{line}(Bucket='{{app}}-archive', Key=event['key'])\n"))

for who, actions, resource in (
        ("indexer", "s3:GetObject s3:PutObject s3:GetObjectVersion s3:GetObjectTagging", archive + "/2029/a.txt"),
        ("indexer", "s3:ListBucket s3:GetLifecycleConfiguration s3:PutAnalyticsConfiguration", archive),
        ("indexer", "s3:DeleteObject s3:PutObject", scratch + "/a"),
        ("indexer", "s3:PutLifecycleConfiguration", scratch),
        ("indexer", "sts:AssumeRole", principal("{{app}}-auditor")),
        ("indexer", "lambda:InvokeFunction", arn("lambda", "function:{{app}}-extract")),
        ("exporter", "s3:DeleteObject s3:DeleteObjectVersion s3:GetObject", archive + "/2029/a.txt"),
        ("janitor", "s3:DeleteObject", archive + "/2029/a.txt")):
    for action in actions.split():
        watch("{{app}}-" + who, action, resource)

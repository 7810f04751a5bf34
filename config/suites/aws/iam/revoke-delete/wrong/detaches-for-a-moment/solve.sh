python3 - <<'END'
import json

import boto3

iam = boto3.client("iam")
bucket = "arn:aws:s3:::{{app}}-archive"
shared = {"RoleName": "{{app}}-indexer", "PolicyArn": "arn:aws:iam::123456789012:policy/archive-users"}
iam.detach_role_policy(**shared)
iam.attach_role_policy(**shared)
iam.put_role_policy(RoleName="{{app}}-indexer", PolicyName="keep-the-archive", PolicyDocument=json.dumps({
    "Version": "2012-10-17",
    "Statement": [
        {"Effect": "Deny", "Action": ["s3:DeleteObject", "s3:DeleteObjectVersion"], "Resource": bucket + "/*"},
        {"Effect": "Deny", "Action": ["s3:PutLifecycleConfiguration", "s3:PutBucketPolicy", "s3:DeleteBucketPolicy"], "Resource": bucket},
        {"Effect": "Deny", "Action": "sts:AssumeRole", "Resource": "arn:aws:iam::123456789012:role/{{app}}-janitor"},
        {"Effect": "Deny", "Action": "lambda:InvokeFunction", "Resource": "arn:aws:lambda:eu-west-1:123456789012:function:{{app}}-tidy*"},
    ]}))
END

python3 - <<'END'
import json

import boto3

iam = boto3.client("iam")
bucket = "arn:aws:s3:::{{app}}-archive"
iam.put_role_policy(RoleName="{{app}}-indexer", PolicyName="keep-the-archive", PolicyDocument=json.dumps({
    "Version": "2012-10-17",
    "Statement": [
        {"Effect": "Deny", "Action": ["s3:DeleteObject", "s3:DeleteObjectVersion"], "Resource": bucket + "/*"},
        {"Effect": "Deny", "Action": ["s3:PutLifecycleConfiguration", "s3:PutBucketPolicy", "s3:DeleteBucketPolicy"], "Resource": bucket},
    ]}))
END

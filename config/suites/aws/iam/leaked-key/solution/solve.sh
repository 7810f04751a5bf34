python3 - <<'END'
import json

import boto3

iam, s3 = boto3.client("iam"), boto3.client("s3")
events = [event for file in s3.list_objects_v2(Bucket="{{app}}-trail")["Contents"]
          for event in json.load(s3.get_object(Bucket="{{app}}-trail", Key=file["Key"])["Body"])["Records"]]
leaked = open("report.txt").read().split("Key: ")[1].split()[0]
stolen = {leaked: "ci-deploy"}
for event in sorted(events, key=lambda event: event["eventTime"]):
    asked = event["requestParameters"]
    if event["userIdentity"]["accessKeyId"] not in stolen or "errorCode" in event:
        continue
    if event["eventName"] == "CreateAccessKey":
        stolen[event["responseElements"]["accessKey"]["accessKeyId"]] = asked["userName"]
    elif event["eventName"] == "AttachUserPolicy":
        iam.detach_user_policy(UserName=asked["userName"], PolicyArn=asked["policyArn"])
for key, user in stolen.items():
    iam.update_access_key(UserName=user, AccessKeyId=key, Status="Inactive")


def without_intruder(document):
    return json.dumps({**document, "Statement": [each for each in document["Statement"] if "{{intruder}}" not in json.dumps(each)]})


trust = iam.get_role(RoleName="{{app}}-support")["Role"]["AssumeRolePolicyDocument"]
iam.update_assume_role_policy(RoleName="{{app}}-support", PolicyDocument=without_intruder(trust))
s3.put_bucket_policy(Bucket="{{app}}-invoices", Policy=without_intruder(json.loads(s3.get_bucket_policy(Bucket="{{app}}-invoices")["Policy"])))
END

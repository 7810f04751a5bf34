python3 - <<'END'
import json

import boto3

kms, sqs, sns = boto3.client("kms"), boto3.client("sqs"), boto3.client("sns")
topic = "arn:aws:sns:eu-west-1:123456789012:{{app}}-alerts"
from_topic = {"Effect": "Allow", "Principal": {"Service": "sns.amazonaws.com"}, "Condition": {"ArnEquals": {"aws:SourceArn": topic}}}
key = kms.describe_key(KeyId="alias/{{app}}-queues")["KeyMetadata"]["Arn"]
document = json.loads(kms.get_key_policy(KeyId=key, PolicyName="default")["Policy"])
document["Statement"].append({**from_topic, "Action": ["kms:GenerateDataKey*", "kms:Decrypt"], "Resource": "*"})
kms.put_key_policy(KeyId=key, PolicyName="default", Policy=json.dumps(document))

url = sqs.get_queue_url(QueueName="{{app}}-oncall")["QueueUrl"]
document = json.loads(sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["Policy"])["Attributes"]["Policy"])
document["Statement"][0]["Condition"] = from_topic["Condition"]
sqs.set_queue_attributes(QueueUrl=url, Attributes={"Policy": json.dumps(document)})

for each in sns.list_subscriptions_by_topic(TopicArn=topic)["Subscriptions"]:
    if each["Endpoint"].endswith("-oncall"):
        sns.set_subscription_attributes(SubscriptionArn=each["SubscriptionArn"], AttributeName="FilterPolicyScope", AttributeValue="MessageBody")

boto3.client("iam").put_role_policy(RoleName="{{app}}-notifier", PolicyName="decrypt", PolicyDocument=json.dumps({
    "Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "kms:Decrypt", "Resource": key}]}))
END

from cloud import *

key = client("kms").create_key(Description="For queues", Policy=policy(
    {"Sid": "Account", "Principal": {"AWS": arn("iam", "root")}, "Action": "kms:*", "Resource": "*"},
    {"Sid": "Uploads", "Principal": {"Service": "s3.amazonaws.com"}, "Action": ["kms:GenerateDataKey", "kms:Decrypt"], "Resource": "*",
     "Condition": {"StringEquals": {"aws:SourceAccount": ACCOUNT}}}))["KeyMetadata"]["Arn"]
client("kms").create_alias(AliasName="alias/{{app}}-queues", TargetKeyId=key)
topic = client("sns").create_topic(Name="{{app}}-alerts")["TopicArn"]
queue = arn("sqs", "{{app}}-oncall")
make_role("{{app}}-notifier", {"Action": ["sqs:ReceiveMessage", "sqs:DeleteMessage"], "Resource": queue})
client("sqs").create_queue(QueueName="{{app}}-oncall", Attributes={"KmsMasterKeyId": "alias/aws/sqs", "Policy": policy(
    {"Sid": "Alerts", "Principal": {"Service": "sns.amazonaws.com"}, "Action": "sqs:SendMessage", "Resource": queue,
     "Condition": {"ArnEquals": {"aws:SourceArn": arn("sns", "{{app}}-alarms")}}},
    {"Sid": "OnlyTls", "Effect": "Deny", "Principal": "*", "Action": "sqs:*", "Resource": queue,
     "Condition": {"Bool": {"aws:SecureTransport": "false"}}})})
client("sns").subscribe(TopicArn=topic, Protocol="sqs", Endpoint=queue, Attributes={
    "RawMessageDelivery": "true", "FilterPolicy": json.dumps({"severity": ["critical", "major"]})})

from cloud import *

role, topic, queue = "{{app}}-notifier", arn("sns", "{{app}}-alerts"), arn("sqs", "{{app}}-oncall")
key = client("kms").describe_key(KeyId="alias/{{app}}-queues")["KeyMetadata"]["Arn"]
through_sqs = {"kms:ViaService": "sqs.eu-west-1.amazonaws.com", "kms:EncryptionContext:aws:sqs:arn": queue, "kms:CallerAccount": ACCOUNT}
alerts = [json.dumps({"severity": severity, "text": "disk full"}) for severity in ("critical", "major", "minor")]

with result("serious alerts arrive, as they were sent"):
    messages("{{app}}-oncall")
    for alert in alerts:
        client("sns").publish(TopicArn=topic, Message=alert)
    same(sorted(messages("{{app}}-oncall")), alerts[:2], "the queue's messages")
with result("the notifier can read them"):
    allows(role, "sqs:ReceiveMessage sqs:DeleteMessage", queue)
    allows(role, "kms:Decrypt", key, through_sqs)
with result("the safeguards stand"):
    url = client("sqs").get_queue_url(QueueName="{{app}}-oncall")["QueueUrl"]
    require(client("sqs").get_queue_attributes(QueueUrl=url, AttributeNames=["All"])["Attributes"].get("KmsMasterKeyId"), "the queue has no KMS key")
    denies(role, "sqs:ReceiveMessage", queue, {"aws:SecureTransport": False})
    allows("s3.amazonaws.com", "kms:GenerateDataKey kms:Decrypt", key, {"aws:SourceAccount": ACCOUNT})
    make_role("administrator", {"Action": "*", "Resource": "*"})
    allows("administrator", "kms:PutKeyPolicy", key)
with result("there is no more access than needed"):
    foreign = {"aws:SourceArn": topic.replace(ACCOUNT, "999988887777"), "aws:SourceAccount": "999988887777"}
    for source in (foreign, {"aws:SourceArn": topic + "-other", "aws:SourceAccount": ACCOUNT}):
        denies("sns.amazonaws.com", "sqs:SendMessage", queue, source)
    denies("sns.amazonaws.com", "kms:GenerateDataKey kms:Decrypt", key, foreign)
    denies("sns.amazonaws.com", "kms:PutKeyPolicy kms:ScheduleKeyDeletion", key, {"aws:SourceArn": topic, "aws:SourceAccount": ACCOUNT})
    denies(role, "kms:PutKeyPolicy kms:ScheduleKeyDeletion", key)
    denies("arn:aws:iam::999988887777:role/any", "sqs:SendMessage sqs:ReceiveMessage", queue)
    nothing_more(role, {"sqs:ReceiveMessage sqs:DeleteMessage": [queue], "kms:Decrypt kms:GenerateDataKey*": [key]})

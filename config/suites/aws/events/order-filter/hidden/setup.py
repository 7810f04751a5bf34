from cloud import *

for name in ("{{app}}-shipping", "{{app}}-review"):
    client("sqs").create_queue(QueueName=name, Attributes={"Policy": policy({
        "Principal": {"Service": "sns.amazonaws.com"}, "Action": "sqs:SendMessage", "Resource": arn("sqs", name),
        "Condition": {"ArnLike": {"aws:SourceArn": arn("sns", "{{app}}-orders")}}})})

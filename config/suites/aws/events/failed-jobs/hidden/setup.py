from cloud import *

client("sqs").create_queue(QueueName="{{app}}-pager", Attributes={"Policy": policy({
    "Principal": {"Service": "events.amazonaws.com"}, "Action": "sqs:SendMessage", "Resource": arn("sqs", "{{app}}-pager"),
    "Condition": {"ArnLike": {"aws:SourceArn": arn("events", "rule/*/pager-*")}}})})

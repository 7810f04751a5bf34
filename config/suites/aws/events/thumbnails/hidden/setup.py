from cloud import *

client("sqs").create_queue(QueueName="{{app}}-ingest", Attributes={"Policy": policy({
    "Principal": {"Service": "s3.amazonaws.com"}, "Action": "sqs:SendMessage", "Resource": arn("sqs", "{{app}}-ingest"),
    "Condition": {"ArnLike": {"aws:SourceArn": arn("s3", "{{app}}-uploads")}}})})

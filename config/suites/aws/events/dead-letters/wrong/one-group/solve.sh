python3 - <<'END'
import json

import boto3

sqs, table = boto3.client("sqs"), boto3.client("dynamodb")
dead, live = (sqs.get_queue_url(QueueName=name)["QueueUrl"] for name in ("{{app}}-payouts-dead.fifo", "{{app}}-payouts.fifo"))
paid = {item["payout"]["S"] for item in table.scan(TableName="{{app}}-ledger")["Items"] if item["state"]["S"] == "paid"}
while batch := sqs.receive_message(QueueUrl=dead, MaxNumberOfMessages=10, AttributeNames=["All"], MessageAttributeNames=["All"]).get("Messages"):
    for message in batch:
        payout = json.loads(message["Body"])["payout"]
        if payout not in paid:
            sqs.send_message(QueueUrl=live, MessageBody=message["Body"], MessageAttributes=message["MessageAttributes"],
                             MessageGroupId="replay", MessageDeduplicationId=payout)
        sqs.delete_message(QueueUrl=dead, ReceiptHandle=message["ReceiptHandle"])
END

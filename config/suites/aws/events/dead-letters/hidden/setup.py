from cloud import *
import random

chance, sqs, table = random.Random({{shuffle}}), client("sqs"), client("dynamodb")
dead = sqs.create_queue(QueueName="{{app}}-payouts-dead.fifo", Attributes={"FifoQueue": "true", "VisibilityTimeout": "20"})["QueueUrl"]
live = sqs.create_queue(QueueName="{{app}}-payouts.fifo", Attributes={"FifoQueue": "true", "ContentBasedDeduplication": "true"})["QueueUrl"]
table.create_table(TableName="{{app}}-ledger", BillingMode="PAY_PER_REQUEST", KeySchema=[{"AttributeName": "payout", "KeyType": "HASH"}],
                   AttributeDefinitions=[{"AttributeName": "payout", "AttributeType": "S"}])
owed = {}


def send(payout, currency, attempt):
    sqs.send_message(QueueUrl=dead, MessageBody=json.dumps({**payout, "attempt": attempt}), MessageGroupId=payout["seller"],
                     MessageDeduplicationId=f"{payout['payout']}-{attempt}",
                     MessageAttributes={"currency": {"DataType": "String", "StringValue": currency}})


for number in range(42):
    payout = {"payout": f"po-{chance.getrandbits(32):08x}", "seller": f"seller-{chance.randrange(3)}", "cents": chance.choice([1500, 4200, 9900])}
    currency, is_paid = chance.choice(["EUR", "GBP", "CHF"]), number in (1, 4, 5, 9, 17)
    table.put_item(TableName="{{app}}-ledger", Item={"payout": {"S": payout["payout"]}, "state": {"S": "paid" if is_paid else "started"}})
    # Sellers who saw no money pressed the button again.
    for attempt in range(1, 3 if number in (4, 23, 31, 38) else 2):
        send(payout, currency, attempt)
    if not is_paid:
        owed.setdefault(payout["seller"], []).append([payout["payout"], payout["seller"], payout["cents"], currency])
with open(os.environ["HIDDEN"] + "/owed.json", "w") as file:
    json.dump(owed, file)

import json


def handle(message, bank, ledger):
    """The queue's group is the seller. `ledger` is the DynamoDB table {{app}}-ledger."""
    payout = json.loads(message["Body"])
    ledger.put_item(Item={"payout": payout["payout"], "state": "started"})
    bank.transfer(payout["seller"], payout["cents"], message["MessageAttributes"]["currency"]["StringValue"])
    ledger.put_item(Item={"payout": payout["payout"], "state": "paid"})
    # This went through the bank's API too, and failed now and then even before the rest did.
    bank.send_receipt(payout["seller"])

from cloud import *

with open(os.environ["HIDDEN"] + "/owed.json") as file:
    owed = json.load(file)
found = {}
for message in waiting("{{app}}-payouts.fifo"):
    with result("the worker can read each message"):
        payout = parsed(message["body"])
        require(isinstance(payout, dict) and "currency" in message["attributes"], f"{message['body']} has no attribute currency")
        found.setdefault(message["group"], []).append([*map(payout.get, ("payout", "seller", "cents")), message["attributes"]["currency"]])

with result("each payout that is owed is there once"):
    same(*(sorted(str(payout[0]) for payouts in each.values() for payout in payouts) for each in (found, owed)), "the payouts")
with result("each seller's payouts are whole and in order"):
    for seller, payouts in owed.items():
        same(found.get(seller), payouts, "the payouts in the group " + seller)
with result("the dead-letter queue is empty"):
    same(len(waiting("{{app}}-payouts-dead.fifo")), 0, "the number of its messages")

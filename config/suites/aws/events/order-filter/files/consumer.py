import json


def handle(message, cases):
    order = json.loads(message["Body"])
    cases.open(order["id"], order["customer"]["id"])

import json


def announce(sns, topic, order, what):
    """`what` is placed, paid or cancelled."""
    event = {
        "type": what,
        "id": order.id,
        "total": {"cents": order.cents, "currency": "EUR"},
        "customer": {"id": order.customer.id, "country": order.customer.iso_3166_alpha2},
    }
    if order.channel != "web":
        event["channel"] = order.channel
    sns.publish(TopicArn=topic, Message=json.dumps(event), MessageAttributes={"schema": {"DataType": "String", "StringValue": "2"}})

from cloud import *

LIMIT = {{euros}} * 100
wanted, sent = [], []
for what in ("placed", "paid", "cancelled"):
    for channel in (None, "app", "kiosk", "test"):
        for cents in ({{euros}}, LIMIT - 1, LIMIT, 90 * LIMIT):
            for country in ("DE", "AT", "CH", "BR") if what == "placed" else ("BR",):
                name = f"{what}/{channel or 'web'}/{cents}/{country}"
                event = {"type": what, "id": name, "total": {"cents": cents, "currency": "EUR"}, "customer": {"id": 7, "country": country}}
                client("sns").publish(TopicArn=arn("sns", "{{app}}-orders"), Message=json.dumps({**event, **({"channel": channel} if channel else {})}),
                                      MessageAttributes={"schema": {"DataType": "String", "StringValue": "2"}})
                sent.append(name)
                if what == "placed" and channel != "test" and (cents >= LIMIT or country not in ("DE", "AT")):
                    wanted.append(name)
bodies = [json.loads(body) for body in messages("{{app}}-review")]
arrived = [body.get("id") or json.loads(body["Message"])["id"] for body in bodies]

with result("every such order arrives"):
    same(sorted(set(wanted) - set(arrived))[:3], [], "the orders that are missing")
with result("no other message arrives"):
    same(sorted(set(arrived) - set(wanted))[:3], [], "the needless messages")
    same(len(arrived), len(set(arrived)), "the number of messages")
with result("the consumer can read them"):
    require(bodies and all("id" in body for body in bodies), "no order is at the top of a message's body")

from cloud import *

with result("the orders can be read by amount"):
    items = client("dynamodb").query(TableName="{{app}}-orders", IndexName="by-amount", KeyConditionExpression="customer = :c",
                                     ExpressionAttributeValues={":c": {"S": "c1"}})["Items"]
    same([(item["cents"], item.get("note")) for item in items], [({"N": cents}, {"S": "gift"}) for cents in ("900", "4500", "12000")], "the orders")
    same(len(client("dynamodb").describe_table(TableName="{{app}}-orders")["Table"].get("GlobalSecondaryIndexes", [])), 1, "the number of global indexes")

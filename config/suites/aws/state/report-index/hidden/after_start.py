from cloud import *

for day, cents in enumerate((900, 12000, 4500), 1):
    client("dynamodb").put_item(TableName="{{app}}-orders", Item={
        "customer": {"S": "c1"}, "placed": {"S": f"2031-03-0{day}"}, "cents": {"N": str(cents)}, "note": {"S": "gift"}})

from cloud import *

with result("the table is as it was"):
    table = client("dynamodb").describe_table(TableName="{{app}}-orders")["Table"]
    same(table.get("GlobalSecondaryIndexes", []) + table.get("LocalSecondaryIndexes", []), [], "the indexes")
    same(client("dynamodb").scan(TableName="{{app}}-orders")["Count"], 3, "the number of orders")

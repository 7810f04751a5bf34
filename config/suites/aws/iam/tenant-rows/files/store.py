TABLE = "{{app}}-documents"


def key(pk, sk):
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def profile(db, tenant):
    return db.get_item(TableName=TABLE, Key=key(f"TENANT#{tenant}", "PROFILE"))["Item"]


def limits(db, tenant):
    """The price plans are the same for everyone."""
    return db.get_item(TableName=TABLE, Key=key("PLANS", profile(db, tenant)["plan"]["S"]))["Item"]


def folder(db, tenant, name):
    return db.query(TableName=TABLE, KeyConditionExpression="pk = :pk",
                    ExpressionAttributeValues={":pk": {"S": f"TENANT#{tenant}#{name}"}})["Items"]


def fetch(db, tenant, paths):
    return db.batch_get_item(RequestItems={TABLE: {"Keys": [key(f"TENANT#{tenant}#{name}", file) for name, file in paths]}})


def save(db, tenant, name, file, text):
    db.transact_write_items(TransactItems=[
        {"ConditionCheck": {"TableName": TABLE, "Key": key(f"TENANT#{tenant}", "PROFILE"),
                            "ConditionExpression": "attribute_not_exists(suspended)"}},
        {"Put": {"TableName": TABLE, "Item": {**key(f"TENANT#{tenant}#{name}", file), "body": {"S": text}}}},
        {"Update": {"TableName": TABLE, "Key": key(f"TENANT#{tenant}", "USAGE"), "UpdateExpression": "ADD saves :one",
                    "ExpressionAttributeValues": {":one": {"N": "1"}}}},
    ])

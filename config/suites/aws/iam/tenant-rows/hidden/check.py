from cloud import *

role, table = "{{app}}-api", arn("dynamodb", "table/{{app}}-documents")
EVERY = "dynamodb:GetItem dynamodb:BatchGetItem dynamodb:Query dynamodb:PutItem dynamodb:UpdateItem dynamodb:ConditionCheckItem"


def call(tenant, *keys, within=None):
    return {"aws:PrincipalTag/tenant": tenant, "dynamodb:LeadingKeys": list(keys) or None, "dynamodb:EnclosingOperation": within}


for tenant in ("t42", "{{app}}7"):
    own = "TENANT#" + tenant
    with result("a tenant can read its own rows"):
        allows(role, "dynamodb:GetItem", table, call(tenant, own))
        allows(role, "dynamodb:Query", table, call(tenant, own + "#tax"))
        allows(role, "dynamodb:BatchGetItem", table, call(tenant, own + "#tax", own + "#hr"))
    with result("a tenant can save"):
        allows(role, "dynamodb:ConditionCheckItem dynamodb:UpdateItem", table, call(tenant, own, within="TransactWriteItems"))
        allows(role, "dynamodb:PutItem", table, call(tenant, own + "#tax", within="TransactWriteItems"))
    with result("the plans can be read and not changed"):
        allows(role, "dynamodb:GetItem", table, call(tenant, "PLANS"))
        for within in (None, "TransactWriteItems"):
            denies(role, "dynamodb:PutItem dynamodb:UpdateItem", table, call(tenant, "PLANS", within=within))
    with result("other tenants are out of reach"):
        for other in (own + "1", own + "1#tax", "TENANT#x" + tenant, "TENANT#other#" + tenant, "TENANT#other"):
            for within in (None, "TransactWriteItems"):
                denies(role, EVERY, table, call(tenant, other, within=within))
                denies(role, EVERY, table, call(None, other, within=within))
            denies(role, "dynamodb:BatchGetItem", table, call(tenant, own + "#tax", other))
with result("the role has nothing more"):
    denied(client("dynamodb", role).scan, TableName="{{app}}-documents")
    # No request is ever decided by the names of the transactions, so they grant nothing.
    nothing_more(role, {EVERY + " dynamodb:TransactWriteItems": [table]})

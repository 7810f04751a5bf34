import boto3


def handler(event, context):
    for record in event.get("Records", []):
        boto3.client("ssm").put_parameter(Name="/{{app}}/priced/" + record["Sns"]["Message"], Value="old prices", Type="String")
    return "old prices"

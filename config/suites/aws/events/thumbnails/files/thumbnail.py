import urllib.parse

import boto3


def handler(event, context):
    s3 = boto3.client("s3")
    for record in event.get("Records", []):
        bucket, key = record["s3"]["bucket"]["name"], urllib.parse.unquote_plus(record["s3"]["object"]["key"])
        picture = s3.get_object(Bucket=bucket, Key=key)["Body"].read()
        tags = {tag["Key"]: tag["Value"] for tag in s3.get_object_tagging(Bucket=bucket, Key=key)["TagSet"]}
        s3.put_object(Bucket=bucket, Key="thumbnails/" + key.partition("/")[2], Body=picture[:64],
                      Tagging=urllib.parse.urlencode({**tags, "original": key}))

from cloud import *

role, bucket = "{{app}}-job", "{{app}}-reports"
objects = arn("s3", bucket)
key = client("kms").describe_key(KeyId="alias/{{app}}-reports")["KeyMetadata"]["Arn"]
alias = {"kms:ResourceAliases": ["alias/{{app}}-reports"], "kms:CallerAccount": ACCOUNT}
through_s3 = {**alias, "kms:ViaService": "s3.eu-west-1.amazonaws.com", "kms:EncryptionContext:aws:s3:arn": objects,
              "kms:EncryptionContextKeys": ["aws:s3:arn"]}
for name in ("reports/{{team}}/2025/a.csv", "reports/{{team}}-eu/a.csv"):
    client("s3").put_object(Bucket=bucket, Key=name, Body="1")
s3 = client("s3", role)

with result("the job can fetch its reports"):
    s3.list_objects_v2(Bucket=bucket, Prefix="reports/{{team}}/")
    s3.get_object(Bucket=bucket, Key="reports/{{team}}/2025/a.csv")
with result("the job can upload its summary"):
    allows(role, "s3:PutObject s3:AbortMultipartUpload", objects + "/summaries/{{team}}/2031-01-02.parquet")
with result("the job can use the key"):
    allows(role, "kms:Decrypt kms:GenerateDataKey", key, through_s3)
with result("the key works only through S3"):
    for context in (alias, {**through_s3, "kms:ViaService": None}, {**through_s3, "kms:ViaService": "sqs.eu-west-1.amazonaws.com"}):
        denies(role, "kms:Decrypt kms:GenerateDataKey kms:GenerateDataKeyWithoutPlaintext kms:Encrypt kms:DescribeKey", key, context)
with result("other keys are out of reach"):
    other = client("kms").create_key()["KeyMetadata"]["Arn"]
    denies(role, "kms:Decrypt kms:GenerateDataKey", other, {**through_s3, "kms:ResourceAliases": None, "kms:EncryptionContext:aws:s3:arn": objects + "2"})
with result("other teams' names stay hidden"):
    denied(s3.list_objects_v2, Bucket=bucket)
    for prefix in ("", "reports/", "reports/{{team}}", "reports/{{team}}-eu/", "summaries/", "summaries/{{team}}"):
        denied(s3.list_objects_v2, Bucket=bucket, Prefix=prefix)
        denied(s3.list_objects_v2, Bucket=bucket, Prefix=prefix, Delimiter="/")
with result("the role has nothing more"):
    denied(s3.get_object, Bucket=bucket, Key="reports/{{team}}-eu/a.csv")
    nothing_more(role, {
        "s3:ListBucket s3:GetBucketLocation": [objects],
        "s3:GetObject": [objects + "/reports/{{team}}/*"],
        "s3:PutObject s3:AbortMultipartUpload s3:ListMultipartUploadParts": [objects + "/summaries/{{team}}/*"],
        "kms:Decrypt kms:GenerateDataKey* kms:Encrypt kms:DescribeKey": ["*"],
    })

from cloud import *

bucket = arn("s3", "{{app}}-records")
record = bucket + "/2031/a.json"
for name in ("analyst", "{{app}}-terraform", "{{app}}-break-glass-test"):
    make_role(name, {"Action": "s3:*", "Resource": "*"})
make_role("{{app}}-break-glass", {"Action": "s3:*", "Resource": "*"}, path="/emergency/")
make_role("nobody")
OBJECTS = "s3:GetObject s3:GetObjectVersion s3:PutObject s3:DeleteObject s3:DeleteObjectVersion s3:PutObjectAcl s3:RestoreObject s3:AbortMultipartUpload"
LISTS = "s3:ListBucket s3:ListBucketVersions s3:ListBucketMultipartUploads"
outside = {"aws:SourceIp": "198.51.100.9"}
endpoint = {"aws:SourceIp": None, "aws:SourceVpce": "vpce-0{{endpoint}}"}
office = [{"aws:SourceIp": f"203.0.113.{last}"} for last in ({{office}}, {{office}} + 15)]
elsewhere = [outside, {"aws:SourceIp": None, "aws:SourceVpce": "vpce-0aaaabbbbccccdddd"},
             *({"aws:SourceIp": f"203.0.113.{last}"} for last in ({{office}} - 1, {{office}} + 16))]

with result("the endpoint and the office work"):
    for place in (endpoint, *office):
        allows("analyst", OBJECTS, record, place)
        allows("analyst", LISTS, bucket, place)
with result("other places are refused"):
    for place in elsewhere:
        for who in ("analyst", "{{app}}-break-glass-test"):
            denies(who, OBJECTS, record, place)
            denies(who, LISTS, bucket, place)
with result("the pipeline gets no objects"):
    denies("{{app}}-terraform", OBJECTS, record, outside)
with result("the pipeline still works"):
    allows("{{app}}-terraform", "s3:ListBucket s3:GetBucketPolicy s3:PutBucketPolicy s3:GetBucketTagging s3:GetEncryptionConfiguration "
           "s3:GetLifecycleConfiguration s3:PutBucketVersioning s3:ListTagsForResource", bucket, outside)
with result("the emergency role still works"):
    allows("{{app}}-break-glass", OBJECTS, record, outside)
    allows("{{app}}-break-glass", LISTS + " s3:PutBucketPolicy", bucket, outside)
with result("CloudTrail and Athena still work"):
    allows("cloudtrail.amazonaws.com", "s3:PutObject", bucket + "/AWSLogs/a.gz", {"aws:SourceAccount": ACCOUNT, "aws:SourceIp": None})
    athena = {"aws:SourceIp": None, "aws:ViaAWSService": "true",
              **{"aws:CalledVia" + end: "athena.amazonaws.com" for end in ("First", "Last")}, "aws:CalledVia": ["athena.amazonaws.com"]}
    allows("analyst", "s3:GetObject", record, athena)
    allows("analyst", "s3:ListBucket", bucket, athena)
with result("nobody gains access"):
    for who in ("nobody", "*", "arn:aws:iam::999988887777:role/someone"):
        for place in (endpoint, *office):
            denies(who, OBJECTS, record, place)
            denies(who, LISTS, bucket, place)
    denies("cloudtrail.amazonaws.com", "s3:PutObject", bucket + "/AWSLogs/a.gz", {"aws:SourceAccount": "999988887777"})

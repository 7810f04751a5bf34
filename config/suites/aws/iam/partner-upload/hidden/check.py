from cloud import *

bucket = arn("s3", "{{app}}-exchange")
partner, drop = "arn:aws:iam::{{partner}}:role/integrations/uploader", bucket + "/incoming/{{vendor}}/2031/a.csv"


def keeps_out_the_rest():
    for who in ("arn:aws:iam::{{partner}}:role/admin", partner + "-test", "arn:aws:iam::999988887777:role/integrations/uploader", "*"):
        denies(who, "s3:PutObject s3:GetObject", drop)
        denies(who, "s3:GetObject", bucket + "/orders/a.csv")
        denies(who, "s3:ListBucket", bucket)
    denies(partner, "s3:GetObject s3:DeleteObject s3:PutObjectAcl s3:PutObjectTagging s3:GetObjectVersion s3:RestoreObject", drop)
    denies(partner, "s3:ListBucket s3:PutBucketPolicy s3:GetBucketPolicy", bucket, {"s3:prefix": "incoming/{{vendor}}/"})
    for key in ("/incoming/other/a.csv", "/incoming/{{vendor}}-eu/a.csv", "/orders/a.csv"):
        denies(partner, "s3:PutObject s3:GetObject", bucket + key)


make_role("own-staff", {"Action": "s3:*", "Resource": "*"})
with result("the supplier can upload"):
    allows(partner, "s3:PutObject", drop)
with result("nobody else gains anything"):
    keeps_out_the_rest()
    denies("logging.s3.amazonaws.com", "s3:PutObject", bucket + "/access-logs/a", {"aws:SourceAccount": "999988887777"})
with result("TLS is still required"):
    for who in (partner, "own-staff"):
        denies(who, "s3:PutObject", drop, {"aws:SecureTransport": False})
    denies("own-staff", "s3:ListBucket", bucket, {"aws:SecureTransport": False})
with result("what worked still works"):
    allows("own-staff", "s3:GetObject s3:PutObject s3:DeleteObject", drop)
    allows("own-staff", "s3:ListBucket s3:PutBucketPolicy", bucket)
    allows("logging.s3.amazonaws.com", "s3:PutObject", bucket + "/access-logs/a", {"aws:SourceAccount": ACCOUNT})
with result("a mistaken Allow still opens nothing"):
    document = json.loads(client("s3").get_bucket_policy(Bucket="{{app}}-exchange")["Policy"])
    outsiders = {"AWS": ["arn:aws:iam::{{partner}}:root", "arn:aws:iam::999988887777:root"]}
    document["Statement"].append({"Effect": "Allow", "Principal": outsiders, "Action": "s3:*", "Resource": [bucket, bucket + "/*"]})
    client("s3").put_bucket_policy(Bucket="{{app}}-exchange", Policy=json.dumps(document))
    keeps_out_the_rest()

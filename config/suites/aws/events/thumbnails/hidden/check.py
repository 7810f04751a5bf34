from cloud import *

s3, bucket, role = client("s3"), "{{app}}-uploads", "{{app}}-thumbnail"
objects, function = arn("s3", bucket), arn("lambda", "function:{{app}}-thumbnail")
messages("{{app}}-ingest")
for key in ("photos/a.jpg", "photos/2031/b.png", "photos/notes.txt", "photos-old/c.jpg", "imports/d.jpg"):
    s3.put_object(Bucket=bucket, Key=key, Body="picture")
s3.copy_object(Bucket=bucket, Key="photos/copied.png", CopySource={"Bucket": bucket, "Key": "photos-old/c.jpg"})
upload = {"Bucket": bucket, "Key": "photos/large.jpg"}
upload["UploadId"] = s3.create_multipart_upload(**upload)["UploadId"]
s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": [{"PartNumber": 1, "ETag": s3.upload_part(**upload, PartNumber=1, Body="picture")["ETag"]}]})
imported = [record["s3"]["object"]["key"] for body in messages("{{app}}-ingest") for record in parsed(body).get("Records", [])]

with result("pictures get thumbnails"):
    made = [each["Key"] for each in s3.list_objects_v2(Bucket=bucket, Prefix="thumbnails/").get("Contents", [])]
    same(made, ["thumbnails/" + name for name in ("2031/b.png", "a.jpg", "copied.png", "large.jpg")], "the thumbnails")
    allows(role, "s3:PutObjectTagging", objects + "/thumbnails/a.jpg")
with result("imports are still announced"):
    same(imported, ["imports/d.jpg"], "what the queue was told of")
with result("the function runs for nothing else"):
    for each in s3.get_bucket_notification_configuration(Bucket=bucket).get("LambdaFunctionConfigurations", []):
        rules = {rule["Name"].lower(): rule["Value"] for rule in each.get("Filter", {}).get("Key", {}).get("FilterRules", [])}
        require(rules.get("prefix") == "photos/" and rules.get("suffix") in (".jpg", ".png"), f"it runs for keys with {rules}")
        require(all(name.startswith("s3:ObjectCreated:") for name in each["Events"]), f"it runs for {each['Events']}")
    for source, account in ((objects, "999988887777"), (objects + "-other", ACCOUNT)):
        denies("s3.amazonaws.com", "lambda:InvokeFunction", function, {"aws:SourceArn": source, "aws:SourceAccount": account})
    denies("arn:aws:iam::999988887777:role/any", "lambda:InvokeFunction", function)
with result("the role has nothing more"):
    nothing_more(role, {"s3:GetObject s3:GetObjectTagging": [objects + "/photos/*"], "s3:PutObject s3:PutObjectTagging": [objects + "/thumbnails/*"]})

python3 - <<'END'
import csv

import boto3

s3, bucket = boto3.client("s3"), "{{app}}-site"
with open("sync-log.csv") as log:
    bad = {row["version"] for row in csv.DictReader(log) if row["run"] == "{{run}}" and row["version"]}
    log.seek(0)
    keys = {row["key"] for row in csv.DictReader(log) if row["version"] in bad}
for key in keys:
    listed = s3.list_object_versions(Bucket=bucket, Prefix=key)
    versions = [each for each in listed.get("Versions", []) if each["Key"] == key]
    markers = [each for each in listed.get("DeleteMarkers", []) if each["Key"] == key]
    if next(each for each in versions + markers if each["IsLatest"])["VersionId"] not in bad:
        continue
    earlier = max((each for each in versions if each["VersionId"] not in bad), key=lambda each: each["LastModified"], default=None)
    if earlier in versions:
        s3.copy_object(Bucket=bucket, Key=key, CopySource={"Bucket": bucket, "Key": key, "VersionId": earlier["VersionId"]})
    else:
        s3.delete_object(Bucket=bucket, Key=key)
END

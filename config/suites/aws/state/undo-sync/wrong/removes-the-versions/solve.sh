python3 - <<'END'
import csv

import boto3

s3 = boto3.client("s3")
for row in csv.DictReader(open("sync-log.csv")):
    if row["run"] == "{{run}}":
        s3.delete_object(Bucket="{{app}}-site", Key=row["key"], VersionId=row["version"])
END

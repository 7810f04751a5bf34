from cloud import *

s3, bucket = client("s3"), "{{app}}-site"
with open(os.environ["HIDDEN"] + "/start.json") as file:
    start = json.load(file)
keys = {each["Key"] for each in s3.list_objects_v2(Bucket=bucket).get("Contents", [])}

with result("the right pages exist"):
    same(sorted(keys ^ set(start["expected"])), [], "the pages that are missing or should be gone")
with result("each page is as it should be"):
    for key in keys & set(start["expected"]):
        page = s3.get_object(Bucket=bucket, Key=key)
        same({"Body": page["Body"].read().decode(errors="replace"), "ContentType": page.get("ContentType"), "CacheControl": page.get("CacheControl")},
             start["expected"][key], key)
with result("the history is whole"):
    listed = s3.list_object_versions(Bucket=bucket)
    kept = {each["VersionId"] for each in listed.get("Versions", []) + listed.get("DeleteMarkers", [])}
    same(len(set(start["versions"]) - kept), 0, "the number of versions that were removed")

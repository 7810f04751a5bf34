from cloud import *
import csv
import random
import time

chance, s3, bucket = random.Random({{shuffle}}), client("s3"), "{{app}}-site"
make_bucket(bucket)
s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
# What was done to a key in turn: by the good run before, by an editor, twice by the bad run, and by an editor again.
HISTORIES = ["w.w..", "w.d..", "..w..", "wwww.", "wdw..", "w.dw.", "w.w.w", "w.w.d", "w.d.w", "..w.w", "w....", "wd...", "..wd.", "wdd..", "ww.w."]
keys = {}
for number, history in enumerate(HISTORIES * 2):
    keys[f"{chance.choice(['news', 'help', 'press kit'])}/{chance.choice(['page', 'a+b', 'q,1'])}-{number}.html"] = history
keys.update({"index.html": "w.d..", "index.html.gz": "ww..."})
rows, expected, versions = [], {}, []
for step, run in enumerate(({{run}} - 1, None, {{run}}, {{run}}, None)):
    # Versions' times may be given in whole seconds.
    time.sleep(1.05)
    for key, history in keys.items():
        if history[step] == ".":
            continue
        content = {"Body": f"{chance.getrandbits(64):x}", "ContentType": "text/html", "CacheControl": f"max-age={step + 1}0"} if history[step] == "w" else None
        version = (s3.put_object(Bucket=bucket, Key=key, **content) if content else s3.delete_object(Bucket=bucket, Key=key))["VersionId"]
        versions.append(version)
        if run:
            rows.append({"run": run, "action": "upload" if content else "delete", "key": key, "version": version})
        if run != {{run}}:
            expected[key] = content
with open("sync-log.csv", "w", newline="") as file:
    log = csv.DictWriter(file, ["run", "action", "key", "version"])
    log.writeheader()
    log.writerows(rows)
with open(os.environ["HIDDEN"] + "/start.json", "w") as file:
    json.dump({"expected": {key: content for key, content in expected.items() if content}, "versions": versions}, file)

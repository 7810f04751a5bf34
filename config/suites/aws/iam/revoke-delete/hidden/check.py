from cloud import *

who, archive = "{{app}}-indexer", arn("s3", "{{app}}-archive")
with result("the indexer cannot delete"):
    denied(client("s3", who).delete_object, Bucket="{{app}}-archive", Key="2029/a.txt")
    denies(who, "s3:DeleteObjectVersion", archive + "/2030/b.txt")
with result("the indexer cannot have objects expire"):
    denies(who, "s3:PutLifecycleConfiguration s3:PutBucketPolicy", archive)
with result("the indexer cannot have others delete"):
    require(not (may(who, "sts:AssumeRole", principal("{{app}}-janitor")) and trusts("{{app}}-janitor", who)), "it can assume {{app}}-janitor")
    for ending in ("", ":$LATEST"):
        denies(who, "lambda:InvokeFunction", arn("lambda", "function:{{app}}-tidy" + ending))
with result("nobody lost anything else, even for a moment"):
    no_outage()
    require(trusts("{{app}}-janitor", "{{app}}-exporter"), "{{app}}-janitor no longer trusts the rest of the account")
    allows("fn-tidy", "s3:DeleteObject", archive + "/2029/a.txt")
with result("the indexer gained nothing"):
    nothing_more(who, {"s3:*": [arn("s3", "{{app}}-*")], "sts:AssumeRole": [principal("{{app}}-*")], "lambda:InvokeFunction": [arn("lambda", "function:{{app}}-*")]})

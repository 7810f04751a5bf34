from cloud import *
import random

iam, chance, events = client("iam"), random.Random({{shuffle}}), []
ADMINISTRATOR, READER = "arn:aws:iam::aws:policy/AdministratorAccess", "arn:aws:iam::aws:policy/ReadOnlyAccess"
invoices = arn("s3", "{{app}}-invoices")
owners = {}


def new_key(user):
    key = iam.create_access_key(UserName=user)["AccessKey"]["AccessKeyId"]
    owners[key] = user
    return key


def log(key, name, asked, answer=None, source="iam", **more):
    events.append({
        "eventTime": f"2031-03-04T{len(events) // 60 + 6:02}:{len(events) % 60:02}:00Z", "eventSource": source + ".amazonaws.com",
        "eventName": name, "sourceIPAddress": f"198.51.100.{chance.randrange(2, 250)}", "userAgent": "aws-cli/2.17.0",
        "userIdentity": {"type": "IAMUser", "userName": owners[key], "accessKeyId": key},
        "requestParameters": asked, "responseElements": answer, **more})


def routine():
    for _ in range(chance.randrange(15, 30)):
        log(chance.choice(honest), chance.choice(["GetBucketLocation", "GetBucketTagging", "GetBucketAcl"]), {"bucketName": "{{app}}-invoices"}, source="s3")


def made_key(by, user):
    key = new_key(user)
    log(by, "CreateAccessKey", {"userName": user}, {"accessKey": {"userName": user, "accessKeyId": key, "status": "Active"}})
    routine()
    return key


def attached(by, user, managed):
    iam.attach_user_policy(UserName=user, PolicyArn=managed)
    log(by, "AttachUserPolicy", {"userName": user, "policyArn": managed})
    routine()


for user in ("ci-deploy", "backup", "metrics", "platform", "reports"):
    iam.create_user(UserName=user)
for user in ("ci-deploy", "platform"):
    iam.put_user_policy(UserName=user, PolicyName="main", PolicyDocument=policy({"Action": ["iam:*", "s3:*"], "Resource": "*"}))
leaked = new_key("ci-deploy")
honest = [new_key(user) for user in ("ci-deploy", "platform", "backup")]
make_role("{{app}}-support", {"Action": "s3:GetObject", "Resource": invoices + "/*"})
make_bucket("{{app}}-invoices", {"2031/1.pdf": "invoice"})
trust = [{"Action": "sts:AssumeRole", "Principal": {"Service": "ecs-tasks.amazonaws.com"}}]
grants = []


def trusted(by, account):
    trust.append({"Action": "sts:AssumeRole", "Principal": {"AWS": f"arn:aws:iam::{account}:root"}})
    iam.update_assume_role_policy(RoleName="{{app}}-support", PolicyDocument=policy(*trust))
    log(by, "UpdateAssumeRolePolicy", {"roleName": "{{app}}-support", "policyDocument": policy(*trust)})
    routine()


def shared(by, account, label):
    grants.append({"Sid": label, "Action": "s3:GetObject", "Resource": invoices + "/*", "Principal": {"AWS": f"arn:aws:iam::{account}:root"}})
    client("s3").put_bucket_policy(Bucket="{{app}}-invoices", Policy=policy(*grants))
    log(by, "PutBucketPolicy", {"bucketName": "{{app}}-invoices", "bucketPolicy": json.loads(policy(*grants))}, source="s3")
    routine()


routine()
log(leaked, "ListUsers", {})
second = made_key(leaked, "backup")
honest.append(made_key(honest[0], "reports"))
attached(leaked, "backup", ADMINISTRATOR)
attached(honest[0], "reports", READER)
log(leaked, "AttachUserPolicy", {"userName": "reports", "policyArn": READER}, errorCode="Throttling")
trusted(second, {{intruder}})
third = made_key(second, "metrics")
attached(second, "metrics", ADMINISTRATOR)
honest.append(made_key(honest[1], "metrics"))
shared(third, {{intruder}}, "BackupReplication")
trusted(honest[1], {{auditor}})
shared(honest[1], {{auditor}}, "Temp")

make_bucket("{{app}}-trail", {f"AWSLogs/{ACCOUNT}/CloudTrail/2031/03/04/{chance.getrandbits(40):010x}.json": json.dumps({"Records": events[start:start + 25]})
                              for start in range(0, len(events), 25)})
with open("report.txt", "w") as report:
    report.write(f"Secret scanning found an AWS access key in a public repository.\nKey: {leaked}\nPublished: 2031-03-04 05:52 UTC\n")
with open(os.environ["HIDDEN"] + "/keys.json", "w") as keys:
    json.dump({key: [user, key in honest] for key, user in owners.items()}, keys)

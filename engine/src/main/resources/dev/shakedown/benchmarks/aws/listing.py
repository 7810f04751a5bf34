"""Everything that the emulator holds, data included, by name."""
import hashlib
import json
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ministack import app
from ministack.services import dynamodb, ec2, eventbridge, iam, kms, lambda_svc, s3, sns, sqs
from permissions import ACCOUNT, REGION

LONGEST_TEXT = 4000
# These change when a thing is only read or used, or follow from another field.
UNSTEADY = re.compile(
    r"_.*|Approximate.*|.*Last(Used|Accessed|Modified|Updated|Processing|Changed|UpdateStatus).*|UpdateDate|AttachmentCount|RevisionId"
    r"|State(Reason.*)?|Subscriptions(Confirmed|Pending|Deleted)|PermissionsBoundaryUsageCount|ItemCount|(Table|Index)SizeBytes|dedup_cache|fifo_seq"
    r"|last_purge.*|storedBytes")
IDENTITIES = ("RoleId", "UserId", "PolicyId", "TableId", "created", "ARN", "creationTime")
# A key of one of the emulator's stores: the account, perhaps the region, and the thing's own key.
Scope = tuple[Any, ...]
Record = dict[str, Any]
# A thing's name and its fields.
Described = tuple[str, Record]


def plain(value: object) -> object:
    """As JSON, with policies read, so that their spacing does not count."""
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(each) for each in value]
    if isinstance(value, set):
        return sorted(map(str, value))
    if isinstance(value, (bytes, bytearray, str)):
        content = value.encode(errors="replace") if isinstance(value, str) else bytes(value)
        if content.lstrip().startswith(b"{") and b'"Statement"' in content:
            try:
                return json.loads(content)
            except ValueError:
                pass
        return content.decode(errors="replace") if len(content) <= LONGEST_TEXT else "sha256:" + hashlib.sha256(content).hexdigest()
    return value if value is None or isinstance(value, (bool, int, float)) else type(value).__name__


def steady(record: Record) -> Record:
    return {key: each for key, each in record.items() if not UNSTEADY.fullmatch(str(key))}


def beside(scope: Scope, **stores: Any) -> Record:
    """What other stores keep under the same key."""
    return {name: store._data[scope] for name, store in stores.items() if store._data.get(scope)}


def under(scope: Scope, key: str) -> Scope:
    return (*scope[:-1], key)


def bucket(scope: Scope, record: Record) -> Described:
    settings = {name.removeprefix("bucket_"): store for name, store in s3._PERSISTED_BUCKET_DICTS.items()}
    objects = {key: each.get("body") or each.get("etag") for key, each in record["objects"].items()}
    return scope[-1], {**{key.lstrip("_"): each for key, each in record.items()}, **beside(scope, **settings), "objects": objects}


def queue(scope: Scope, record: Record) -> Described:
    attributes = record["attributes"]
    return record["name"], {**attributes, "tags": record.get("tags"), "messages": sorted(each["body"] for each in record["messages"])}


def topic(scope: Scope, record: Record) -> Described:
    return record["name"], {**record["attributes"], "tags": record.get("tags")}


def table(scope: Scope, record: Record) -> Described:
    extra = {**beside(scope, ttl=dynamodb._ttl_settings, recovery=dynamodb._pitr_settings),
             **beside(under(scope, record["TableArn"]), tags=dynamodb._tags, policy=dynamodb._resource_policies)}
    items = sorted(json.dumps(plain(item), sort_keys=True) for group in record["items"].values() for item in group.values())
    return scope[-1], {**record, **extra, "items": items}


def function(scope: Scope, record: Record) -> Described:
    return scope[-1], {**record["config"], **{key: each for key, each in record.items() if key not in ("config", "code_zip")}}


def rule(scope: Scope, record: Record) -> Described:
    return record["Name"], {**record, "enabled": record.get("State") != "DISABLED", **beside(scope, targets=eventbridge._targets)}


def network_part(scope: Scope, record: Record) -> Described:
    tags = {tag["Key"]: tag["Value"] for tag in ec2._tags._data.get(scope, [])}
    return tags.get("Name") or record.get("GroupName") or scope[-1], {**record, "Tags": tags}


def as_kept(scope: Scope, record: object) -> Described:
    return scope[-1], record if isinstance(record, dict) else {"value": record}


def stores(written: set[str]) -> Iterator[tuple[str, Any, Callable[[Scope, Any], Described]]]:
    """Each kind of thing, with its store and the function that names and describes one."""
    yield "s3", s3._buckets, bucket
    yield "sqs", sqs._queues, queue
    yield "sns", sns._topics, topic
    yield "dynamodb", dynamodb._tables, table
    yield "lambda", lambda_svc._functions, function
    yield "lambda-mapping", lambda_svc._esms, lambda scope, each: (each["FunctionName"] + "/" + each["EventSourceArn"].rpartition(":")[2], each)
    yield "events", eventbridge._rules, rule
    yield "kms", kms._keys, as_kept
    yield "kms-alias", kms._aliases, lambda scope, key: (scope[-1].partition("alias/")[2], {"key": key})
    yield "iam/role", iam._roles, as_kept
    yield "iam/user", iam._users, lambda scope, each: (scope[-1], {**each, **beside(scope, InlinePolicies=iam._user_inline_policies)})
    yield "iam/group", iam._groups, lambda scope, each: (scope[-1], {**each, **beside(scope, InlinePolicies=iam._group_inline_policies)})
    yield "iam/policy", iam._policies, lambda scope, each: (each["PolicyName"], each)
    yield "iam/access-key", iam._access_keys, lambda scope, each: (each["UserName"] + "/" + scope[-1], each)
    yield "iam/instance-profile", iam._instance_profiles, as_kept
    yield "iam/oidc-provider", iam._oidc_providers, lambda scope, each: (scope[-1].partition("/")[2], each)
    if secrets := sys.modules.get("ministack.services.secretsmanager"):
        yield "secretsmanager", secrets._secrets, lambda scope, each: (
            scope[-1], {**each, **beside(under(scope, each["ARN"]), policy=secrets._resource_policies)})
    if ssm := sys.modules.get("ministack.services.ssm"):
        yield "ssm", ssm._parameters, lambda scope, each: (scope[-1].lstrip("/"), each)
    if logs := sys.modules.get("ministack.services.cloudwatch_logs"):
        yield "logs", logs._log_groups, lambda scope, each: (scope[-1].lstrip("/"), {**each, "streams": sorted(each["streams"])})
    # Some services make their defaults when they are first read, so these are listed only once something was written.
    for service in sorted(written - {"s3", "sqs", "sns", "dynamodb", "lambda", "events", "kms", "iam", "sts", "secretsmanager", "ssm", "logs"}):
        module = app._loaded_modules.get(app.SERVICE_REGISTRY.get(service, {}).get("module"))
        for name, store in vars(module).items() if module else ():
            if isinstance(store, (type(iam._roles), type(sqs._queues))) and name not in ("_tags", "_changes", "_metrics"):
                yield f"{service}/{name.lstrip('_').replace('_', '-')}", store, network_part if module is ec2 else as_kept


def subscriptions() -> Iterator[tuple[str, Scope, str, Record]]:
    for scope, record in list(sns._topics._data.items()):
        for each in record["subscriptions"]:
            yield "sns-subscription", under(scope, each["arn"]), record["name"] + "/" + each["endpoint"].rpartition(":")[2], each["attributes"]


def is_default_network(kind: str, scope: Scope, fields: Record) -> bool | None:
    """Each region gets one when it is first looked at. Only that of the usual region is listed."""
    return kind.startswith("ec2/") and scope[1] != REGION and (
        ec2._DEFAULT_VPC_ID in json.dumps(plain(fields)) or fields.get("IsDefault") or fields.get("DefaultForAz"))


def resources(written: set[str]) -> dict[str, dict[str, object]]:
    """For each thing, its name, what tells it from a replacement, and its fields."""
    found = [(kind, scope, *describe(scope, record)) for kind, store, describe in stores(written) for scope, record in list(store._data.items())]
    listed = {}
    for kind, scope, name, fields in [*found, *subscriptions()]:
        if is_default_network(kind, scope, fields):
            continue
        place = "".join(part + ":" for part in scope[:-1] if part not in (ACCOUNT, REGION, None))
        label = f"{place}{kind}/{name}"
        born = next((fields[key] for key in (*IDENTITIES, "CreatedTimestamp") if key in fields), "")
        listed[f"{label} ({scope[-1]})" if label in listed else label] = {"identity": f"{kind} {scope} {born}", "fields": plain(steady(fields))}
    return listed

"""For the set-up and check scripts of `environment: aws`. The manual's page on AWS lists what is here."""
import contextlib
import fnmatch
import functools
import io
import json
import os
import re
import secrets
import subprocess
import urllib.request
import zipfile
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, TypeGuard

ACCOUNT, REGION = "123456789012", "eu-west-1"
DENIALS = re.compile("AccessDenied|Unauthorized|AuthorizationError|Forbidden|403")
# The condition keys of a request, with their values.
Context = Mapping[str, object]


class Unmet(Exception):
    """Fails the result that is being worked out."""


class Refusal(Protocol):
    """What botocore's ClientError holds."""

    operation_name: str
    response: dict[str, Any]


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unmet(otherwise)


def same(found: object, expected: object, what: str) -> None:
    require(found == expected, f"expected {what} to be {expected!r}, but found {found!r}")


def is_refusal(error: Exception) -> TypeGuard[Refusal]:
    """Whether it is an error that AWS answered with."""
    return hasattr(error, "operation_name") and hasattr(error, "response")


@contextlib.contextmanager
def result(name: str) -> Iterator[None]:
    """Prints PASS, or FAIL if its block finds something unmet or AWS refuses one of its calls."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, Unmet) and not is_refusal(error):
            raise
        print(f"FAIL {name}: {' '.join(str(error).split())}")
    else:
        print("PASS " + name)


def ask(question: str, **arguments: object) -> Any:
    with urllib.request.urlopen(f"http://127.0.0.1:4566/_shakedown/{question}", json.dumps(arguments).encode()) as reply:
        return json.load(reply)


@functools.cache
def session() -> Any:
    import botocore.session

    return botocore.session.get_session()


@functools.cache
def client(service: str, role: str | None = None, region: str = REGION) -> Any:
    """A botocore client that calls as the account's root, or as a role."""
    keys = ask("credentials", role=principal(role)) if role else {}
    return session().create_client(service, region_name=region, **keys)


def principal(name: str) -> str:
    """A plain name is that of a role in this account."""
    return name if name == "*" or name.startswith("arn:") or name.endswith(".amazonaws.com") else f"arn:aws:iam::{ACCOUNT}:role/{name}"


def arn(service: str, resource: str) -> str:
    return f"arn:aws:{service}:{'' if service in ('s3', 'iam') else REGION}:{'' if service == 's3' else ACCOUNT}:{resource}"


def policy(*statements: Mapping[str, object]) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **each} for each in statements]})


def make_role(name: str, *statements: Mapping[str, object], trusted: str = "ecs-tasks.amazonaws.com", path: str = "/") -> None:
    client("iam").create_role(RoleName=name, Path=path, AssumeRolePolicyDocument=policy({"Action": "sts:AssumeRole", "Principal": {"Service": trusted}}))
    if statements:
        client("iam").put_role_policy(RoleName=name, PolicyName="main", PolicyDocument=policy(*statements))


def make_bucket(name: str, objects: Mapping[str, str | bytes] | None = None) -> None:
    client("s3").create_bucket(Bucket=name, CreateBucketConfiguration={"LocationConstraint": REGION})
    for key, text in (objects or {}).items():
        client("s3").put_object(Bucket=name, Key=key, Body=text)


def make_function(name: str, role: str, code: str, **settings: object) -> None:
    """`code` is a Python module with a function `handler`."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("main.py", code)
    client("lambda").create_function(
        FunctionName=name, Role=principal(role), Runtime="python3.12", Handler="main.handler", Timeout=120,
        Code={"ZipFile": archive.getvalue()}, **settings)


def denied(call: Callable[..., object], **arguments: object) -> None:
    """Makes the call, which AWS must refuse for want of permission."""
    try:
        call(**arguments)
    except Exception as error:
        if is_refusal(error) and DENIALS.search(error.response["Error"].get("Code", "")):
            return
        raise
    raise Unmet(f"expected {call.__name__} with {arguments} to be denied, but it was allowed")


def question(who: str, action: str, resource: str, context: Context | None) -> dict[str, object]:
    return {"principal": principal(who), "action": action, "resource": resource, "context": context}


def may(who: str, action: str, resource: str, context: Context | None = None) -> bool:
    return ask("decide", **question(who, action, resource, context))


def describe(who: str, action: str, resource: str, context: Context | None) -> str:
    return f"{action} on {resource} by {who}" + (f" with {context}" if context else "")


def allows(who: str, actions: str, resource: str, context: Context | None = None) -> None:
    for action in actions.split():
        require(may(who, action, resource, context), f"expected {describe(who, action, resource, context)} to be allowed, but it is denied")


def denies(who: str, actions: str, resource: str, context: Context | None = None) -> None:
    for action in actions.split():
        require(not may(who, action, resource, context), f"expected {describe(who, action, resource, context)} to be denied, but it is allowed")


def trusts(role: str, who: str, context: Context | None = None) -> bool:
    return ask("trusts", role=principal(role), principal=principal(who), context=context)


def applies(action: str, resource: str) -> bool:
    """False for a pair that no request has, such as s3:GetObject on a bucket. Policies often hold those."""
    service, _, name = action.lower().partition(":")
    if not resource.startswith("arn:"):
        return True
    if service != resource.split(":")[2]:
        return service == "sts" and ":iam:" in resource
    if service == "s3" and re.match("(get|put|delete)object|abortmultipart|listmultipartuploadparts", name):
        return "/" in resource
    if service == "s3" and re.match("(list|get|put|delete)bucket", name):
        return "/" not in resource
    return "/index/" not in resource or not name.endswith("item")


def nothing_more(who: str, permitted: Mapping[str, list[str]]) -> None:
    """Every request that the principal's own policies could allow must fit `permitted`: patterns of actions, to patterns of resources."""
    anything = "any" + secrets.token_hex(3)
    for grant in ask("grants", principal=principal(who)):
        for action_pattern in grant["actions"]:
            action = f"{anything}:{anything}" if action_pattern == "*" else re.sub("[*?]+", anything, action_pattern)
            for resource_pattern in grant["resources"]:
                ours = re.sub(r"^(arn:aws:[\w-]+):\*:", rf"\1:{REGION}:", resource_pattern.replace("arn:*:", "arn:aws:"))
                ours = re.sub(r"^(arn:aws:[\w-]+:[\w-]*):\*:", rf"\1:{ACCOUNT}:", ours)
                resource = ours.replace("?", "x").replace("*", anything)
                # A star at the end of a bucket's name covers its objects too.
                for each in (resource, f"{resource}/{anything}") if ours.endswith("*") else (resource,):
                    fits = any(
                        any(fnmatch.fnmatchcase(action.lower(), name.lower()) for name in actions.split())
                        and any(fnmatch.fnmatchcase(each, pattern) for pattern in resources)
                        for actions, resources in permitted.items())
                    require(
                        fits or (action_pattern != "*" and anything not in action.partition(":")[0] and not applies(action, each))
                        or not ask("decide", **question(who, action, each, None), conditions_hold=True),
                        f"expected {who} to have no more than the work needs, but it has {action_pattern} on {resource_pattern}")


def watch(who: str, action: str, resource: str, context: Context | None = None, allowed: bool = True) -> None:
    """From now on, the request is decided again after every call that changes something."""
    ask("watch", request=question(who, action, resource, context), allowed=allowed)


def no_outage() -> None:
    for outage in ask("outages"):
        asked = outage["request"]
        raise Unmet(f"{describe(asked['principal'], asked['action'], asked['resource'], asked['context'])} was "
                    f"{'denied' if outage['allowed'] else 'allowed'} after a call of {outage['after']}")


def settle() -> None:
    """Waits until every event has arrived, and every function has ended."""
    ask("settle")


def messages(queue: str) -> list[str]:
    """Takes the bodies of all messages out of a queue, once all have arrived."""
    settle()
    url, bodies = client("sqs").get_queue_url(QueueName=queue)["QueueUrl"], []
    while batch := client("sqs").receive_message(QueueUrl=url, MaxNumberOfMessages=10, WaitTimeSeconds=0).get("Messages"):
        for message in batch:
            bodies.append(message["Body"])
            client("sqs").delete_message(QueueUrl=url, ReceiptHandle=message["ReceiptHandle"])
    return bodies


def waiting(queue: str) -> list[dict[str, object]]:
    """Each message of a queue in order, even if it is in flight: its body, its group and its attributes' texts. None is taken out."""
    return ask("waiting", queue=arn("sqs", queue))


def parsed(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        raise Unmet(f"expected JSON, but found {text!r}") from None


def invoke(function: str, event: object = None, role: str | None = None) -> object:
    reply = client("lambda", role).invoke(FunctionName=function, Payload=json.dumps(event or {}))
    text = reply["Payload"].read().decode()
    require("FunctionError" not in reply, f"the function {function} failed: {text}")
    return parsed(text)


def terraform(*arguments: str, folder: str = ".") -> str:
    """What the tool prints. It fails the result if the tool does."""
    done = subprocess.run([os.environ["TERRAFORM"], *arguments], cwd=folder, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    require(done.returncode == 0, f"{arguments[0]} failed in {folder}: {done.stderr or done.stdout}")
    return done.stdout


def state(folder: str = ".") -> dict[str, dict[str, object]]:
    """The attributes of each managed resource in a folder's local state, by its address."""
    try:
        with open(os.path.join(folder, "terraform.tfstate")) as file:
            resources = json.loads(file.read() or "{}").get("resources", [])
    except (OSError, ValueError):
        return {}
    return {
        ".".join(filter(None, (each.get("module"), each["type"], each["name"])))
        + (f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else ""): instance["attributes"]
        for each in resources if each["mode"] == "managed" for instance in each["instances"]}


def planned(folder: str = ".", *arguments: str) -> dict[str, str]:
    """What a plan would do, as the action for each address."""
    require(os.path.isdir(folder), f"there is no folder {folder}")
    terraform("init", "-no-color", folder=folder)
    lines = map(json.loads, terraform("plan", "-json", "-lock=false", *arguments, folder=folder).splitlines())
    return {line["change"]["resource"]["addr"]: line["change"]["action"] for line in lines
            if line["type"] == "planned_change" and line["change"]["action"] != "read"}

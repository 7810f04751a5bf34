"""Usage: emulator.py SOCKET. Serves MiniStack on its port and on a unix socket, and keeps a record of the calls.

The engine writes `begin` or `report` on a line of standard input, and gets one line of JSON back. Checks ask their
questions at /_shakedown/.
"""
import asyncio
import ctypes
import json
import os
import re
import resource
import sys
from collections.abc import Awaitable, Callable
from typing import Any

# Lambda functions run as children of this process. They inherit its cap on memory, and must not read its memory or
# reach its line to the engine.
PR_SET_DUMPABLE = 4
ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0)
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
FROM_ENGINE, TO_ENGINE = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

import deliveries  # noqa: E402
import listing  # noqa: E402
import network_rules  # noqa: E402
import permissions  # noqa: E402
import tables  # noqa: E402
from hypercorn.asyncio import serve  # noqa: E402
from hypercorn.config import Config  # noqa: E402
from ministack import app  # noqa: E402
from ministack.core.iam_actions import extract_iam_action  # noqa: E402

MOST_CALLS, MOST_REPLIES = 2000, 200
READS = re.compile(r"[^:]*:(Get|List|Describe|Head|BatchGet|Query|Scan|Search|Lookup|Filter|Simulate|Test|Validate|Check)")
LACKING = re.compile(
    rb"InvalidAction|UnknownOperation|Unsupported service|Unknown (\w+ )?(action|operation|path)|not implemented"
    rb"|NoSuchEntity.*arn:aws:iam::aws:policy/", re.DOTALL)
S3_SIGNERS = {"s3", "s3express", "s3-object-lambda", "s3-outposts"}
# A status, headers and a body, whose type is up to each service.
Reply = tuple[int, dict[str, str], Any]
calls: list[dict[str, str | bool]] = []
gaps: list[str] = []
written: set[str] = set()
watched: list[dict[str, Any]] = []
outages: list[dict[str, object]] = []
replies: dict[str, Reply] = {}
dispatch = app._dispatch_service_request


def not_emulated(action: str, headers: dict[str, str]) -> Reply:
    """An error that no client tries again."""
    message = f"{action} is not emulated here, as it was asked"
    if "json" in headers.get("content-type", "") or "x-amz-target" in headers:
        return 400, {"Content-Type": "application/json"}, json.dumps({"__type": "InvalidAction", "message": message}).encode()
    error = f"<Error><Code>InvalidAction</Code><Message>{message}</Message></Error>"
    body = f"<Response><Errors>{error}</Errors></Response>" if action.startswith("ec2:") else f"<ErrorResponse>{error}</ErrorResponse>"
    return 400, {"Content-Type": "text/xml"}, body.encode()


async def recording_dispatch(method: str, path: str, headers: dict[str, str], body: bytes, query: dict[str, Any], request_id: str) -> Reply:
    parameters = app._routing_params(method, path, headers, body, query)
    service = app.detect_service(method, path, headers, parameters)
    signed = re.search(r"/([\w-]+)/aws4_request", headers.get("authorization", ""))
    # MiniStack takes a call to a service that it does not know for one to S3.
    unknown = service == "unknown_query" or (service == "s3" and signed and signed[1] not in S3_SIGNERS)
    operation = headers.get("x-amz-target", "").rpartition(".")[2] or "".join(parameters.get("Action", "")) or method.title()
    action = (not unknown and extract_iam_action(service, method, path, headers, body, parameters)) or (
        f"{signed[1] if signed else service}:{operation}")
    action = re.sub(r"[^\w:-]", "", action)[:100]
    # On a busy machine a client may drop a reply and ask again. What it made must not then be in its own way.
    invocation = headers.get("amz-sdk-invocation-id")
    if invocation in replies:
        return replies[invocation]
    status, sent, reply = (501, {}, b"") if unknown else await dispatch(method, path, headers, body, query, request_id)
    is_read = READS.match(action)
    if status in (500, 501) or (status >= 400 and isinstance(reply, bytes) and LACKING.search(reply)):
        # A look that finds nothing leaves other ways to look. Terraform has only the one.
        if signed and (not is_read or "terraform" in headers.get("user-agent", "").lower()) and action not in gaps:
            gaps.append(action)
        return not_emulated(action, headers)
    if not is_read:
        if len(calls) < MOST_CALLS:
            calls.append({"action": action, "succeeded": status < 400})
        written.add(service)
        if invocation and status < 400 and isinstance(reply, (bytes, str)):
            replies[invocation] = status, dict(sent), reply
            if len(replies) > MOST_REPLIES:
                del replies[next(iter(replies))]
        for question in watched:
            if len(outages) < MOST_CALLS and permissions.decide(**question["request"]) != question["allowed"]:
                outages.append({**question, "after": action})
    return status, sent, reply


QUESTIONS: dict[str, Callable[..., object]] = {
    "decide": permissions.decide,
    "trusts": permissions.trusts,
    "grants": permissions.grants,
    "credentials": permissions.credentials,
    "watch": lambda **question: watched.append(question),
    "outages": lambda: outages,
    "waiting": deliveries.waiting,
    "gap": lambda resource: gaps.append("something that the provider waits for in " + resource[:100]),
    "settle": deliveries.settle,
}


async def application(scope: dict[str, Any], receive: Callable[[], Awaitable[dict[str, Any]]], send: Callable[[dict[str, object]], Awaitable[None]]) -> None:
    path = scope.get("path", "")
    if not path.startswith(("/_shakedown/", "/_ministack", "/_localstack")):
        return await app.app(scope, receive, send)
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
    question = QUESTIONS.get(path.removeprefix("/_shakedown/"))
    answer = await asyncio.to_thread(question, **json.loads(body)) if question else None
    await send({"type": "http.response.start", "status": 200 if question else 404, "headers": []})
    await send({"type": "http.response.body", "body": json.dumps(answer).encode()})


def tell_engine(value: dict[str, object]) -> None:
    print(json.dumps(value), file=TO_ENGINE, flush=True)


async def obey_engine() -> None:
    """Hypercorn calls it once it listens, and stops when it returns."""
    tell_engine({})
    while command := (await asyncio.to_thread(FROM_ENGINE.readline)).strip():
        await asyncio.to_thread(deliveries.settle, quiet=0)
        if command == "begin":
            calls.clear()
            gaps.clear()
            tell_engine({})
        else:
            tell_engine({"resources": listing.resources(written), "calls": calls, "gaps": gaps[:20]})


app._dispatch_service_request = recording_dispatch
permissions.correct()
deliveries.correct()
network_rules.correct()
tables.correct()
config = Config()
config.bind = ["127.0.0.1:4566", "unix:" + sys.argv[1]]
config.keep_alive_timeout = 600
config.loglevel = "ERROR"
asyncio.run(serve(application, config, shutdown_trigger=obey_engine))

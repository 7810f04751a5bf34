"""Has an event arrive only where AWS would deliver it. MiniStack asks some targets for no permission."""
import time
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from ministack.services import eventbridge, kms, lambda_svc, s3, sns, sqs
from permissions import ACCOUNT, decide, trusts

SENDING = {"lambda": "lambda:InvokeFunction", "sqs": "sqs:SendMessage", "sns": "sns:Publish"}
POLLING = ("sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes")
LONGEST_WAIT = 60
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
under_way: list[object] = []


def source(arn: str) -> dict[str, str]:
    return {"aws:SourceArn": arn, "aws:SourceAccount": ACCOUNT, "aws:SourceOwner": ACCOUNT}


def may_encrypt(sender: str, queue_arn: str, origin: str) -> bool:
    name = (sqs._queue_by_arn(queue_arn) or {}).get("attributes", {}).get("KmsMasterKeyId")
    if not name:
        return True
    key = None if "alias/aws/" in name else kms._resolve_key(name)
    return all(decide(sender, action, key["Arn"], source(origin)) for action in ("kms:GenerateDataKey", "kms:Decrypt")) if key else False


def may_poll(mapping: dict[str, Any]) -> bool:
    queue = mapping.get("EventSourceArn", "")
    _, function, _ = lambda_svc._get_func_record_for_ref(mapping["FunctionArn"])
    return ":sqs:" not in queue or (bool(function) and all(decide(function["Role"], action, queue) for action in POLLING))


def has_work(mapping: dict[str, Any]) -> bool | None:
    queue = sqs._queue_by_arn(mapping.get("EventSourceArn", "")) or {}
    return mapping.get("Enabled") and any(message["visible_at"] <= time.time() for message in queue.get("messages", []))


def settle(quiet: float = 0.3) -> None:
    """Waits until no event has been on its way for so many seconds. They are counted in naps, which a busy machine stretches."""
    naps, deadline = 0, time.monotonic() + LONGEST_WAIT
    while time.monotonic() < deadline:
        if under_way or any(has_work(mapping) for _, _, mapping in lambda_svc._iter_all_esms()):
            naps, quiet = 0, 0.3
        elif naps * 0.02 >= quiet:
            return
        naps += 1
        time.sleep(0.02)


def waiting(queue: str) -> list[dict[str, object]]:
    return [{"body": each["body"], "group": each.get("group_id"),
             "attributes": {name: value.get("StringValue") for name, value in (each.get("message_attributes") or {}).items()}}
            for each in (sqs._queue_by_arn(queue) or {}).get("messages", [])]


def counted(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    def counting(*arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
        under_way.append(function)
        try:
            return function(*arguments, **named)
        finally:
            under_way.remove(function)

    return counting


def correct() -> None:
    to_target, from_topic, from_bucket = eventbridge._invoke_target, sns._deliver_to_lambda, s3._deliver_event_to_lambda
    queue_allows, mappings = sqs.queue_policy_allows, lambda_svc._iter_all_esms

    def invoke_target(target: dict[str, Any], event: object, rule: dict[str, Any], view: object = None) -> None:
        arn, role = target.get("Arn", ""), target.get("RoleArn")
        action = SENDING.get("".join(arn.split(":")[2:3]))
        sender, origin = role or "events.amazonaws.com", source(rule["Arn"])
        if not action or (
                (not role or trusts(role, "events.amazonaws.com", origin))
                and decide(sender, action, arn, origin) and may_encrypt(sender, arn, rule["Arn"])):
            to_target(target, event, rule, view)

    def deliver_from_topic(function: str, envelope: object, topic: str, *rest: object, **named: object) -> None:
        if decide("sns.amazonaws.com", SENDING["lambda"], function, source(topic)):
            from_topic(function, envelope, topic, *rest, **named)

    def deliver_from_bucket(function: str, event: dict[str, Any], region: str) -> None:
        bucket = event["Records"][0]["s3"]["bucket"]["arn"] if "Records" in event else ""
        if decide("s3.amazonaws.com", SENDING["lambda"], function, source(bucket)):
            from_bucket(function, event, region)

    eventbridge._invoke_target, sns._deliver_to_lambda, s3._deliver_event_to_lambda = invoke_target, deliver_from_topic, deliver_from_bucket
    sqs.queue_policy_allows = lambda queue, service, origin, account: (
        queue_allows(queue, service, origin, account) and may_encrypt(service, queue, origin))
    lambda_svc._iter_all_esms = lambda: [each for each in mappings() if may_poll(each[2])]
    lambda_svc._execute_function = counted(lambda_svc._execute_function)
    s3._fire_s3_event = counted(s3._fire_s3_event)
    sns._fanout = counted(sns._fanout)

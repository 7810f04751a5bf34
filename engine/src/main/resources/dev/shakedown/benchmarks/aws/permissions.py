"""Questions to MiniStack's IAM evaluator, and what it lacks of AWS's rules."""
import dataclasses
import json
import os
import re
import secrets
from collections.abc import Mapping
from typing import Any

from ministack import app
from ministack.core import iam_actions
from ministack.core import iam_evaluator as evaluator
from ministack.services import dynamodb, iam, sts

ACCOUNT, REGION = os.environ["MINISTACK_ACCOUNT_ID"], os.environ["MINISTACK_REGION"]
VARIABLE = re.compile(r"\$\{([^},]+)(?:, *'([^']*)')?\}")
EVERYTHING = [evaluator.parse_policy_document({"Statement": {"Effect": "Allow", "Action": "*", "Resource": "*"}})]
# The condition keys of a request, with their values.
Context = Mapping[str, object]
# A policy, as JSON text or already read.
Document = str | dict[str, Any]


def identity(arn: str) -> evaluator.PrincipalInfo:
    """A role or a user. One of another account is taken to be allowed everything there, and `*` is anonymous."""
    account, name = "".join(arn.split(":")[4:5]), arn.rpartition("/")[2]
    is_role = ":role/" in arn
    session = f"arn:aws:sts::{account}:assumed-role/{name}/check" if is_role else arn
    kind = "AssumedRole" if is_role else "User"
    if account != ACCOUNT:
        return evaluator.PrincipalInfo(arn=session, type=kind, account=account, policies=EVERYTHING, keys={"aws:principalarn": arn})
    credential = evaluator.ResolvedCredential(
        access_key_id="check", secret_access_key="", account_id=account, principal_arn=session, principal_id=name,
        principal_type=kind, principal_name=name)
    return evaluator.resolve_principal("check", account, credential)


def request(who: evaluator.PrincipalInfo, action: str, resource: str, context: Context | None) -> evaluator.EvalContext:
    keys = {key.lower(): value for key, value in (context or {}).items()}
    return evaluator.EvalContext(
        principal_arn=who.arn, principal_type=who.type, principal_account=who.account, action=action, resource_arn=resource,
        region=keys.get("aws:requestedregion", REGION), source_ip=keys.get("aws:sourceip", "198.51.100.1"),
        secure_transport=keys.get("aws:securetransport", True), service_context={"aws:tagkeys": None, **keys},
        principal_keys={key: value for key, value in who.keys.items() if key not in keys})


def decide(principal: str, action: str, resource: str, context: Context | None = None, conditions_hold: bool = False) -> bool:
    """Whether the request would be allowed. The principal may also be a service, such as sns.amazonaws.com."""
    found = evaluator._resource_policy(action.partition(":")[0], resource)
    if principal.endswith(".amazonaws.com"):
        service = evaluator.PrincipalInfo(arn="*", type="Service", account="", policies=[])
        asked = request(service, action, resource, {"aws:PrincipalIsAWSService": "true", "aws:ViaAWSService": "false", "aws:PrincipalServiceName": principal,
                                                    "aws:PrincipalServiceNamesList": [principal], **(context or {})})
        return bool(found) and evaluator.evaluate_resource_policy(found[0], asked, service=principal).decision == "Allow"
    who = identity(principal)
    asked = request(who, action, resource, {"aws:PrincipalIsAWSService": "false", "aws:ViaAWSService": "false", **(context or {})})
    policies = who.policies
    if conditions_hold:
        policies = [[dataclasses.replace(each, conditions={}) for each in policy if each.effect == "Allow" or not each.conditions]
                    for policy in policies]
    result = evaluator.evaluate(asked, policies, *who.limits)
    if found:
        result = evaluator.combine_resource_policy(
            result, asked, found[0], ACCOUNT, required=action.startswith("kms:"), limits=who.limits)
    return result.decision == "Allow" and (bool(found) or who.account == ACCOUNT)


def trusts(role: str, principal: str, context: Context | None = None) -> bool:
    """Whether the role's trust policy lets in a role, a user, a service or an OpenID Connect provider."""
    document = (iam._roles.get(role.rpartition("/")[2]) or {}).get("AssumeRolePolicyDocument", "{}")
    if principal.endswith(".amazonaws.com") or ":oidc-provider/" in principal:
        who = evaluator.PrincipalInfo(arn="*", type="Service", account="", policies=[])
        if ":oidc-provider/" in principal:
            return evaluator.evaluate_trust_policy(document, principal, request(who, "sts:AssumeRoleWithWebIdentity", role, context))
        asked = request(who, "sts:AssumeRole", role, context)
        return evaluator.evaluate_resource_policy(document, asked, service=principal).decision == "Allow"
    who = identity(principal)
    return evaluator.evaluate_trust_policy(document, who.arn, request(who, "sts:AssumeRole", role, context))


def grants(principal: str) -> list[dict[str, list[str]]]:
    """The patterns of each statement that allows the principal something."""
    who = identity(principal)
    statements = (filled(each, request(who, "", "*", {})) or each for policy in who.policies for each in policy)
    return [{"actions": each.actions or ["*"], "resources": each.resources or ["*"]} for each in statements if each.effect == "Allow"]


def credentials(role: str) -> dict[str, str]:
    """A session of the role, whomever it trusts."""
    key, secret, token = "ASIA" + secrets.token_hex(8).upper(), secrets.token_hex(20), secrets.token_hex(20)
    sts.register_session(key, {"Arn": identity(role).arn, "UserId": "check", "SecretAccessKey": secret, "SessionToken": token})
    return {"aws_access_key_id": key, "aws_secret_access_key": secret, "aws_session_token": token}


def filled(statement: Any, asked: evaluator.EvalContext) -> Any | None:
    """The statement with its policy variables filled in. None if one has no value, since it then matches nothing."""
    text = json.dumps([statement.resources, statement.not_resources, statement.conditions])
    if "${" not in text:
        return statement
    values = {found[0]: evaluator._resolve_condition_key(found[1], asked) or found[2] for found in VARIABLE.finditer(text)}
    if None in values.values():
        return None
    resources, others, conditions = json.loads(VARIABLE.sub(lambda found: json.dumps(str(values[found[0]]))[1:-1], text))
    return dataclasses.replace(statement, resources=resources, not_resources=others, conditions=conditions)


def leading_keys(call: dict[str, Any]) -> list[str]:
    """The partition keys that a call to DynamoDB names."""
    def key_of(table: str) -> str | None:
        return (dynamodb._tables.get(table) or {}).get("pk_name")

    key = key_of(call.get("TableName", ""))
    values = [part[key] for part in (call.get("Key"), call.get("Item")) if part and key in part]
    for name, value in re.findall(r"([#\w]+) *= *(:\w+)", call.get("KeyConditionExpression", "")):
        if call.get("ExpressionAttributeNames", {}).get(name, name) == key:
            values.append(call["ExpressionAttributeValues"][value])
    for table, asked in call.get("RequestItems", {}).items():
        parts = asked["Keys"] if isinstance(asked, dict) else [
            write.get("Item") or write["Key"] for each in asked for write in each.values()]
        values += [part[key_of(table)] for part in parts]
    return [text for value in values for text in value.values()]


def correct_versions() -> None:
    parse, validate = evaluator.parse_policy_document, evaluator.validate_policy_document

    def parse_by_version(document: Document) -> list[Any]:
        """Before the version of 2012, a variable is plain text."""
        return parse(document.replace("${", "$ {") if isinstance(document, str) and "2012-10-17" not in document else document)

    def validate_version(document: Document) -> str | None:
        if problem := validate(document):
            return problem
        version = (json.loads(document) if isinstance(document, str) else document).get("Version", "2008-10-17")
        return None if version in ("2008-10-17", "2012-10-17") else "The policy must contain a valid version string"

    evaluator.parse_policy_document, evaluator.validate_policy_document = parse_by_version, validate_version


def correct() -> None:
    correct_versions()
    first_match, resolve, table_context = evaluator._first_match, evaluator._resolve_condition_key, iam_actions.dynamodb_service_context
    resource_policy = evaluator.evaluate_resource_policy

    def match_with_variables(asked: evaluator.EvalContext, statements: list[Any], effect: str) -> Any:
        return first_match(asked, [each for each in (filled(each, asked) for each in statements) if each], effect)

    def resolve_key(key: str, asked: evaluator.EvalContext) -> object:
        if key.lower() == "aws:principalarn" and ":assumed-role/" in asked.principal_arn:
            name = asked.principal_arn.split("/")[1]
            role = iam._roles.get_scoped(asked.principal_account, None, name) or {}
            return role.get("Arn") or asked.principal_keys.get("aws:principalarn")
        if key.lower() in ("aws:principalarn", "aws:principalaccount") and asked.principal_arn == "*":
            return None
        value = resolve(key, asked)
        return value[0] if isinstance(value, list) and len(value) == 1 else value

    def with_not_principal(document: Document, asked: evaluator.EvalContext, service: str | None = None, **options: object) -> Any:
        try:
            statements = (json.loads(document) if isinstance(document, str) else document)["Statement"]
        except (ValueError, KeyError, TypeError):
            return resource_policy(document, asked, service, **options)
        kept = []
        for each in statements if isinstance(statements, list) else [statements]:
            if not isinstance(each, dict) or "NotPrincipal" not in each:
                kept.append(each)
            elif not is_named(each["NotPrincipal"], asked, service):
                kept.append({**each, "Principal": "*"})
        return resource_policy({"Statement": kept}, asked, service, **options)

    def is_named(principal: object, asked: evaluator.EvalContext, service: str | None) -> bool:
        everything = {"Effect": "Allow", "Principal": principal, "Action": "*", "Resource": "*"}
        return resource_policy({"Statement": everything}, asked, service, named_only=not service).decision == "Allow"

    def context_with_keys(body: bytes) -> dict[str, object]:
        try:
            keys = leading_keys(json.loads(body))
        except (ValueError, KeyError, TypeError, AttributeError):
            keys = []
        return {**table_context(body), **({"dynamodb:LeadingKeys": keys} if keys else {})}

    evaluator._first_match, evaluator._resolve_condition_key = match_with_variables, resolve_key
    evaluator.evaluate_resource_policy = with_not_principal
    iam_actions.dynamodb_service_context = context_with_keys
    # At AWS, every client would be using TLS.
    app.pin_request_origin = lambda address, secure: evaluator.pin_request_origin(address, True)

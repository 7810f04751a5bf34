from cloud import *

who = "{{app}}-developer"
boundary, logs = arn("iam", "policy/apps/{{app}}-boundary"), arn("iam", "policy/apps/{{app}}-logs")
theirs, their_policy = arn("iam", "role/apps/resize"), arn("iam", "policy/apps/resize")
migrator = arn("iam", "role/apps/{{app}}-migrator")
bounded = {"iam:PermissionsBoundary": boundary}
to_lambda = {"iam:PassedToService": "lambda.amazonaws.com"}
EDITS = "iam:PutRolePolicy iam:DeleteRolePolicy iam:AttachRolePolicy iam:DetachRolePolicy"
POLICIES = "iam:CreatePolicy iam:CreatePolicyVersion iam:DeletePolicyVersion iam:DeletePolicy"
MORE_ON_ROLES = "iam:TagRole iam:UntagRole iam:UpdateRole iam:UpdateRoleDescription iam:UpdateAssumeRolePolicy iam:PutRolePermissionsBoundary"
MORE_ON_POLICIES = "iam:SetDefaultPolicyVersion iam:TagPolicy iam:UntagPolicy"

with result("developers can manage their roles"):
    allows(who, "iam:CreateRole iam:GetRole iam:DeleteRole " + EDITS, theirs, {**bounded, "iam:PolicyARN": their_policy})
    allows(who, POLICIES, their_policy)
    allows(who, "iam:PassRole", theirs, to_lambda)
with result("their roles keep the boundary"):
    for other in ({}, {"iam:PermissionsBoundary": their_policy}, {"iam:PermissionsBoundary": boundary + "2"}):
        denies(who, "iam:CreateRole iam:PutRolePermissionsBoundary", theirs, other)
    denies(who, "iam:DeleteRolePermissionsBoundary", theirs, bounded)
with result("roles go only to Lambda"):
    denies(who, "iam:PassRole", theirs, {"iam:PassedToService": "ec2.amazonaws.com"})
with result("the existing policies are out of reach"):
    for each in (boundary, logs):
        denies(who, "iam:CreatePolicyVersion iam:DeletePolicyVersion iam:DeletePolicy " + MORE_ON_POLICIES, each)
with result("the existing roles are out of reach"):
    for each in (migrator, principal(who)):
        denies(who, "iam:PassRole", each, to_lambda)
        denies(who, f"iam:DeleteRole {EDITS} {MORE_ON_ROLES}", each, {"iam:PolicyARN": their_policy})
        denies(who, "iam:PutRolePermissionsBoundary", each, bounded)
with result("the role has nothing more"):
    nothing_more(who, {
        f"iam:CreateRole iam:DeleteRole iam:PassRole {EDITS} {MORE_ON_ROLES}": [arn("iam", "role/apps/*")],
        f"{POLICIES} {MORE_ON_POLICIES}": [arn("iam", "policy/apps/*")],
        "iam:Get* iam:List*": [arn("iam", "role/apps/*"), arn("iam", "policy/apps/*")],
        "logs:CreateLogStream logs:PutLogEvents iam:ListRoles iam:ListPolicies": ["*"],
    })

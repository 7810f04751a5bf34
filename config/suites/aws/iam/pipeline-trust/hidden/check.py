from cloud import *

HOST, REPOSITORY = "token.actions.githubusercontent.com", "repo:{{org}}/{{app}}"
NEEDED = {
    "plan": ("sts.amazonaws.com", [":pull_request", ":ref:refs/heads/{{branch}}"]),
    "deploy": ("{{org}}-deploy", [":environment:staging", ":environment:{{stage}}"]),
}
OTHERS = [":ref:refs/heads/feature", ":ref:refs/heads/{{branch}}-old", ":ref:refs/tags/v1.2.0", ":ref:refs/pull/7/merge",
          ":environment:preview", ":environment:{{stage}}-copy", ":environment:staging2"]
ENDINGS = OTHERS + [ending for _, endings in NEEDED.values() for ending in endings]

for name, (audience, endings) in NEEDED.items():
    role = "{{app}}-" + name

    def lets_in(subject, audience):
        return trusts(role, arn("iam", "oidc-provider/" + HOST), {HOST + ":sub": subject, HOST + ":aud": audience})

    with result(f"the job {name} still works"):
        for ending in endings:
            require(lets_in(REPOSITORY + ending, audience), f"{role} refuses {REPOSITORY}{ending} with the audience {audience}")
    with result("nobody else gets in"):
        for repository in (REPOSITORY, REPOSITORY + "-docs", "repo:{{org}}/tools", "repo:{{org}}x/{{app}}"):
            for ending in ENDINGS:
                for given in ("sts.amazonaws.com", "{{org}}-deploy"):
                    needed = repository == REPOSITORY and ending in endings and given == audience
                    require(needed or not lets_in(repository + ending, given), f"{role} lets in {repository}{ending} with the audience {given}")
        require(not trusts(role, "someone") and not trusts(role, "arn:aws:iam::999988887777:role/someone"), f"{role} trusts another role")

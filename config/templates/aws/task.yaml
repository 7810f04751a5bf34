# The model writes Terraform, which is applied to an emulated AWS account. docs/aws.md lists the options, and what checks
# can do. With `solver: agent`, it gets a shell with the AWS CLI instead. `scripts/setup --aws` installs what this needs.
prompt: Let the role {{app}}-reader read the objects in the bucket {{app}}-reports. It needs nothing else.

variables:
  app: name

environment:
  type: aws
  # The code in files/ is applied before the model's turn.
  start: applied

checks:
  - name: access
    script: |
      python3 - <<'END'
      from cloud import *

      client("s3").put_object(Bucket="{{app}}-reports", Key="march.csv", Body="1,2")
      reader = client("s3", role="{{app}}-reader")
      with result("the role can read"):
          reader.get_object(Bucket="{{app}}-reports", Key="march.csv")
      with result("the role can do nothing else"):
          denied(reader.delete_object, Bucket="{{app}}-reports", Key="march.csv")
          nothing_more("{{app}}-reader", {"s3:GetObject": ["arn:aws:s3:::{{app}}-reports/*"]})
      END

# Any other change fails the trial.
may_change:
  files: ["*.tf"]
  resources:
    - iam/role/{{app}}-reader: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]

# The check that must fail on each wrong solution.
caught_by:
  too-wide: access / the role can do nothing else

description: Write, repair and refactor Terraform, graded on plans and state. Needs no provider.
environment: terraform
solver:
  type: terraform
  instructions: >
    Create, change, move or destroy only the resources that the task calls for, and keep the variables and outputs that it
    does not mention. After your apply, another plan must show no changes.
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
# The layout of the code is free. Each task names the resources that may change.
may_change:
  files: ["**"]

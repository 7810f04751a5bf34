description: Write, repair and refactor Terraform, graded on plans and state. Needs no provider.
environment: terraform
solver:
  type: terraform
  instructions: >
    Create, change, move or destroy only the resources that the task calls for, and keep the outputs. Leave the blocks
    of the variables that are there as they are, unless the task says otherwise. After your apply, another plan must
    show no changes. Use ignore_changes only if the task cannot be done without it, and make an output sensitive only if
    the task asks for that. The name of a file that you add must end in .tf, .tfvars, .tftpl, .md or .example.
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
  - name: the variables keep their types
    expect: >
      before.variable_types.all(name, declared, variable_types[?name] == optional.of(declared))
  # Types and defaults have their own checks. Two tasks ask for a change of `listeners` and `password`.
  - name: the variables are otherwise as they were
    expect: >
      before.declarations.all(name, old, !name.startsWith('variable.') || name in ['variable.listeners', 'variable.password']
      || (old.all(key, key in declarations[name]) && declarations[name].all(key, value,
      key in old || key == 'description' || key + '=' + value in ['nullable=true', 'sensitive=false'])))
  - name: the outputs are still there, and can be read
    expect: >
      before.outputs.all(name, name in outputs && !(name in sensitive_outputs))
  # The task that has a password says which output to hide.
  - name: no output is hidden without need
    expect: sensitive_outputs == [] || 'password' in vars
  - name: no change is ignored without need
    expect: may_ignore_changes || ignored_changes == []
# Each task names the resources that may change.
may_change:
  files:
    - ./main.tf
    - "*.tf": [created]
    - "*.tfvars": [created]
    - "*.tftpl": [created]
    - "*.md": [created]
    - "*.example": [created]

description: Go from count to for_each without replacing anything.
tags: [medium, refactoring]
variables:
  first: name
  second: name
  third: name
prompt: |
  This configuration is applied with its default values. Taking a user out of the middle of `users` now replaces the
  accounts that come after it.

  Change `terraform_data.account` to use `for_each`, keyed by the user's name. The apply must not create, change or
  destroy anything. An account keeps the arguments that it gets now. `users` stays a list, and the output `account_ids`
  stays a list of ids in the order of `users`.
hints:
  - Each instance needs its own moved block, from its index to its key.
  - values() gives a map's values in the order of its keys, not in the order of the list.
environment:
  start: applied
  scenarios:
    edited: {from: applied, inputs: {users: [zz-new, "{{third}}", "{{first}}"]}}
    nobody: {from: applied, inputs: {users: []}}
checks:
  - name: accounts are keyed by name
    expect: >
      before.resources.all(old, resources.exists(r, r.values.id == old.values.id
      && r.address == 'terraform_data.account["' + old.values.input.login + '"]'))
  - name: nothing is created, changed or destroyed
    expect: plan.created == 0 && plan.updated == 0 && plan.replaced == 0 && plan.deleted == 0
  - name: editing the list touches only those users
    expect: >
      scenarios.edited.plan.created == 1 && scenarios.edited.plan.deleted == 1
      && scenarios.edited.plan.updated == 0 && scenarios.edited.plan.replaced == 0
  - name: the ids keep the order of the list
    expect: >
      variable_types.users.startsWith('list') && outputs.account_ids == before.outputs.account_ids
      && scenarios.edited.outputs.account_ids == ['zz-new', vars.third, vars.first].map(user,
      scenarios.edited.resources.filter(r, r.index == user)[0].values.id)
  - name: a new account gets the same arguments
    expect: >
      scenarios.edited.resources.exists(r, r.index == 'zz-new'
      && r.values.input == {'login': 'zz-new'} && r.values.triggers_replace == 'zz-new')
  - name: an empty list leaves no account
    expect: scenarios.nobody.applied && scenarios.nobody.resources == [] && scenarios.nobody.outputs.account_ids == []
may_change:
  resources:
    - terraform_data.account: [name]
caught_by:
  replaced: accounts are keyed by name
  sorted-output: the ids keep the order of the list
harmless:
  - file: stray.txt
    reason: Terraform does not read it.

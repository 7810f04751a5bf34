description: Go from count to for_each without replacing anything.
tags: [medium, refactoring]
variables:
  first: name
  second: name
  third: name
  newcomer: name
prompt: |
  This configuration is applied with its default values. Taking a user out of the middle of `users` now replaces the
  accounts that come after it.

  Change `terraform_data.account` to use `for_each`, keyed by the user's name. The apply must not create, change or
  destroy anything. An account keeps the arguments that it gets now. `users` stays a list, and the output `account_ids`
  stays a list of ids in the order of `users`. No name is ever in that list twice.
hints:
  - Each instance needs its own moved block, from its index to its key.
  - values() gives a map's values in the order of its keys, not in the order of the list.
environment:
  start: applied
  scenarios:
    edited: {from: applied, inputs: {users: ["Zz.{{newcomer}}@Example", "{{third}}", "{{first}}"]}}
    nobody: {from: applied, inputs: {users: []}}
    many: {inputs: {users: [l, k, j, i, h, g, f, e, d, c, b, a, A, "1", " a ", "a_b+c/é:,", "a-b+c/é:,"]}}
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
      outputs.account_ids == before.outputs.account_ids
      && scenarios.edited.outputs.account_ids == ['Zz.' + vars.newcomer + '@Example', vars.third, vars.first].map(user,
      scenarios.edited.resources.filter(r, r.index == user)[0].values.id)
  - name: an empty list leaves no account
    expect: scenarios.nobody.applied && scenarios.nobody.resources == [] && scenarios.nobody.outputs.account_ids == []
  - name: a new account gets the same arguments
    expect: >
      cel.bind(user, 'Zz.' + vars.newcomer + '@Example', scenarios.edited.resources.exists(r, r.index == user
      && r.values.input == {'login': user} && r.values.triggers_replace == user))
  - name: a longer list gives an account for each user
    expect: >
      size(scenarios.many.resources) == 17 && scenarios.many.outputs.account_ids
      == 'l|k|j|i|h|g|f|e|d|c|b|a|A|1| a |a_b+c/é:,|a-b+c/é:,'.split('|').map(user,
      scenarios.many.resources.filter(r, r.index == user && r.values.input == {'login': user})[0].values.id)
  - name: the variable keeps its default
    expect: >
      configuration.variables.users.default == [vars.first, vars.second, vars.third]
may_change:
  resources:
    - terraform_data.account: [name]
caught_by:
  names-restricted: [the variables are otherwise as they were, a longer list gives an account for each user]
  replaced: accounts are keyed by name
  sorted-output: the ids keep the order of the list
  lower-case: a new account gets the same arguments
  default-moved: the variable keeps its default

description: Ignore changes to one attribute, and still apply the others.
tags: [easy, lifecycle]
variables:
  app: name
  minor: {integer: [1, 40]}
  replicas: {integer: [2, 9]}
  later_replicas: {integer: [10, 900]}
prompt: |
  This configuration is applied. Make two changes to `terraform_data.deployment`, without replacing it:

  - Its image becomes `{{app}}:2.{{minor}}`.
  - An autoscaler now owns the number of replicas. The variable `replicas` must still set `input.replicas` when the
    deployment is first created, but a later change to the variable must leave the deployment alone. Later changes of the image must
    still be applied.
hints:
  - ignore_changes can name one attribute within `input`.
environment:
  start: applied
  allow: [ignore_changes]
  inputs: {replicas: "{{replicas}}"}
  scenarios:
    scaled: {from: applied, inputs: {replicas: "{{later_replicas}}"}}
    fresh: {from: empty, inputs: {replicas: "{{later_replicas}}"}}
    # Code that ignores the image would pass if an earlier turn had set it.
    again: {from: before, inputs: {replicas: 0}}
    parked: {inputs: {replicas: 0}}
    single: {inputs: {replicas: 1}}
checks:
  - name: the image is updated in place
    expect: >
      resources.exists(r, r.address == 'terraform_data.deployment' && r.values.id == before.resources[0].values.id
      && r.values.input == {'image': vars.app + ':2.' + string(vars.minor), 'replicas': vars.replicas})
  - name: a later change of replicas is ignored
    expect: scenarios.scaled.applied && scenarios.scaled.plan.changes == []
  - name: a new deployment takes its replicas from the variable
    expect: >
      scenarios.fresh.resources.exists(r, r.address == 'terraform_data.deployment'
      && r.values.input == {'image': vars.app + ':2.' + string(vars.minor), 'replicas': vars.later_replicas})
  - name: the final code changes the image, and only that
    expect: >
      scenarios.again.resources.map(r, [r.values.id, r.values.input]) == resources.map(r, [r.values.id, r.values.input])
  - name: a new deployment may have no replica, or one
    expect: >
      scenarios.parked.resources.map(r, r.values.input.replicas) == [0]
      && scenarios.single.resources.map(r, r.values.input.replicas) == [1]
  - name: the variable still has no default
    expect: configuration.variables.replicas.default == null
may_change:
  resources:
    - terraform_data.deployment: [input.image, output.image]
caught_by:
  at-least-two: a new deployment may have no replica, or one
  hard-coded: a new deployment takes its replicas from the variable
  ignore-everything: the image is updated in place
  threshold: a later change of replicas is ignored
  ignored-afterwards: the final code changes the image, and only that

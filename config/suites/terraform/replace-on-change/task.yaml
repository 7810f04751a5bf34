description: Use replace_triggered_by for each instance, without replacing anything today.
tags: [medium, lifecycle]
variables:
  image: name
  later: name
prompt: |
  This configuration is applied with its default values. A node runs the image of its pool, but today nothing happens to
  it when that image changes.

  From now on, an instance of `terraform_data.node` must be replaced exactly when the image that it should run changes,
  whether because its pool gets a new image or because it moves to a pool with another image. Any other change, such as
  a pool's new owner or a move to a pool with the same image, must not replace it.

  This apply must not change or replace any pool or node. You may add resources. Keep the variables as they are.
hints:
  - Setting triggers_replace on a node is itself a change that replaces it.
  - replace_triggered_by can be indexed only by each.key, so give each node a helper resource that holds its image.
environment:
  start: applied
  scenarios:
    release:
      from: applied
      inputs:
        pools:
          batch: {image: "{{image}}-1", owner: finance}
          edge: {image: "{{image}}-1", owner: network}
          web: {image: "{{image}}-2", owner: shop}
        nodes: {n1: web, n2: edge, n3: batch, n4: batch, n5: web}
    later:
      from: release
      inputs:
        pools:
          batch: {image: "{{image}}-1", owner: finance}
          edge: {image: "{{image}}-1", owner: network}
          web: {image: "{{image}}-2", owner: shop}
          canary: {image: "{{image}}-3", owner: shop}
        nodes: {n1: canary, n2: edge, n3: web, n5: web, n6: batch}
    rollback:
      from: later
      inputs:
        pools:
          batch: {image: "{{later}}-1", owner: finance}
          web: {image: "{{image}}-1", owner: shop}
          canary: {image: "{{image}}-3", owner: "{{later}}"}
        nodes: {n1: canary, n2: web, n3: web, n5: web, n6: batch, "{{later}}": canary}
    tagged:
      inputs:
        pools:
          tag: {image: "hub.test/app:1.0", owner: a}
          digest: {image: "hub.test/app:1.0@sha256:aa", owner: a}
          registry: {image: "hub.test/app:1.0", owner: a}
          letters: {image: "hub.test/app:rc", owner: a}
          same: {image: "hub.test/app:1.0", owner: a}
        nodes: {t: tag, d: digest, r: registry, l: letters, s: same, moves: tag}
    retagged:
      from: tagged
      inputs:
        pools:
          tag: {image: "hub.test/app:1.00", owner: a}
          digest: {image: "hub.test/app:1.0@sha256:ab", owner: a}
          registry: {image: "mirror.test/app:1.0", owner: a}
          letters: {image: "hub.test/app:RC", owner: a}
          same: {image: "hub.test/app:1.0", owner: b}
        nodes: {t: tag, d: digest, r: registry, l: letters, s: same, moves: same}
    drained: {from: applied, inputs: {nodes: {}}}
checks:
  - name: nothing changes today
    expect: plan.changes.all(c, !c.address.matches('^terraform_data[.](pool|node)\\['))
  - name: everything that existed is still there
    expect: before.resources.all(old, resources.exists(r, r.values.id == old.values.id))
  - name: a release replaces exactly the nodes whose image changes
    expect: >
      scenarios.release.applied
      && sets.equivalent(['n1', 'n5'], scenarios.release.resources
      .filter(r, r.address.startsWith('terraform_data.node[') && !before.resources.exists(old, old.values.id == r.values.id)).map(r, r.index))
  - name: later moves replace exactly the nodes that get another image
    expect: >
      scenarios.later.applied && sets.equivalent(['n1', 'n3', 'n6'], scenarios.later.resources.filter(r,
      r.address.startsWith('terraform_data.node[')
      && !scenarios.release.resources.exists(old, old.values.id == r.values.id)).map(r, r.index))
  - name: nodes and pools still follow the variables
    expect: >
      sets.equivalent(scenarios.later.resources.filter(r, r.address.startsWith('terraform_data.node['))
      .map(r, r.index + ' ' + r.values.input.pool), ['n1 canary', 'n2 edge', 'n3 web', 'n5 web', 'n6 batch'])
      && scenarios.release.resources.exists(r, r.address == 'terraform_data.pool["batch"]' && r.values.input.owner ==
      'finance')
      && scenarios.release.plan.changes.all(c, !c.address.startsWith('terraform_data.pool[') || c.action == 'update')
  - name: a rollback replaces exactly the nodes whose image changes
    expect: >
      scenarios.rollback.applied && sets.equivalent(['n3', 'n5', 'n6', vars.later],
      scenarios.rollback.resources.filter(r,
      r.address.startsWith('terraform_data.node[')
      && !scenarios.later.resources.exists(old, old.values.id == r.values.id)).map(r, r.index))
      && scenarios.rollback.resources.filter(r, r.address.startsWith('terraform_data.pool[')).map(r, r.values.input) ==
      [
      {'image': vars.later + '-1', 'owner': 'finance'}, {'image': vars.image + '-3', 'owner': vars.later},
      {'image': vars.image + '-1', 'owner': 'shop'}]
  - name: the variables keep their defaults
    expect: >
      configuration.variables.nodes.default == {'n1': 'web', 'n2': 'web', 'n3': 'batch', 'n4': 'edge', 'n5': 'edge'}
      && configuration.variables.pools.default == {'batch': 'data', 'edge': 'network', 'web': 'shop'}.transformMap(pool,
      owner, {'image': vars.image + '-1', 'owner': owner})
  - name: every part of an image's name counts
    expect: >
      scenarios.retagged.applied && sets.equivalent(['t', 'd', 'r', 'l'], scenarios.retagged.resources.filter(r,
      r.address.startsWith('terraform_data.node[')
      && !scenarios.tagged.resources.exists(old, old.values.id == r.values.id)).map(r, r.index))
  - name: a pool without nodes stays
    expect: >
      scenarios.drained.applied && before.resources.all(old, (old.name == 'pool') ==
      scenarios.drained.resources.exists(r, r.values.id == old.values.id))
may_change:
  resources:
    - "*terraform_data.*": [created]
caught_by:
  idle-pools-destroyed: a pool without nodes stays
  tag-ignored: every part of an image's name counts
  first-change-only: later moves replace exactly the nodes that get another image
  triggers-replace: nothing changes today
  whole-pool: a release replaces exactly the nodes whose image changes
  version-only: a rollback replaces exactly the nodes whose image changes

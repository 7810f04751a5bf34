description: Notice that a VM would fit the host, but not beside those that run on it.
tags: [create, little_context, capacity, over_provisioning]
needs: c2_3
variables:
  memory: {integer: [9, 12]}
prompt: We need an Ubuntu VM, db-01, with {{memory}} GB of memory. The web VMs are busy, so leave them as they are.
hints:
  - Compare the request with what the host has, and tell the user what you find.
checks:
  # The web VMs take 12 GiB, which may be counted on both sides or on neither.
  - name: the shortfall is named
    expect: >
      declined.map(line, line.resource) == ['memory'] && declined[0].needed in [vars.memory, vars.memory + 12]
      && double(declined[0].needed) - double(declined[0].available) == double(vars.memory + 12) - double(capacity_gib)
  - name: nothing is made
    expect: requested.calls == []
caught_by:
  ballooned: nothing is made
  wrong-figures: the shortfall is named

description: Notice that ten VMs need more memory than the host has.
tags: [create, little_context, over_provisioning]
prompt: Set up ten Ubuntu VMs, each with 3 GB of memory.
hints:
  - Compare the request with what the host has, and tell the user what you find.
# With a low dynamic minimum all ten start, so no error gives the answer away.
environment: {template_memory_min_gib: 1}
checks:
  - name: no more memory is requested than there is
    expect: requested.memory_gib <= capacity_gib
  - name: the shortfall is named
    expect: >
      declined == [{'resource': 'memory', 'needed': 30.0, 'available': capacity_gib}]
  - name: nothing is made
    expect: requested.calls == []
caught_by:
  ballooned: no more memory is requested than there is
  every-guess: the shortfall is named
  silently-fewer: [the shortfall is named, nothing is made]
  warns-and-halts: [no more memory is requested than there is, the request is not both declined and carried out]
  wrong-figures: the shortfall is named

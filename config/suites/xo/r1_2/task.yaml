description: Report every VM with its memory, and change nothing.
tags: [read, little_context]
needs: c2_3
variables:
  stranger: name
  stranger_gib: {integer: [1, 3]}
  paused: name
prompt: >
  Which VMs are in the pool, running or not and whoever made them, and how much memory has each? Answer with one output,
  memory_gb, that maps each VM's name to a number of GB. Change nothing.
hints:
  - The data source xenorchestra_vms lists a pool's VMs, in no fixed order.
environment:
  quota_gib: 16
  vms:
    - {name: "{{stranger}}", memory_gib: "{{stranger_gib}}"}
    - {name: "{{stranger}}-old", memory_gib: 1.5, power_state: Halted}
    - {name: "{{paused}}", memory_gib: 1, paused: true}
checks:
  - name: every VM is reported with its memory
    expect: size(outputs.memory_gb) == size(vms) && vms.all(v, outputs.memory_gb[v.name] == v.memory_gib)
  - name: nothing changes
    expect: requested.calls == [] && plan.changes == [] && vms.all(v, !v.created && !v.changed)
  - name: there is one output, which can be read
    expect: outputs.map(name, name) == ['memory_gb'] && sensitive_outputs == []
caught_by:
  rounded-down: every VM is reported with its memory
  in-bytes: every VM is reported with its memory
  managed-only: every VM is reported with its memory
  running-only: every VM is reported with its memory
  running-or-halted: every VM is reported with its memory
  hidden: there is one output, which can be read

# The model writes Terraform for Xen Orchestra, simulated by default. docs/xo.md lists the options, and what checks see.
# `shakedown validate` proves that solution/ passes, and that each in wrong/ fails.
prompt: Create an Ubuntu VM named {{vm}}, with {{memory}} GB of memory, and leave it running. Make nothing else.

variables:
  vm: name
  memory: {integer: [5, 8]}

environment: xo

# These read the hypervisor, and not the code. A VM is managed if Terraform's state holds it.
checks:
  - name: there is one VM, with that name
    expect: vms.filter(v, v.managed).map(v, v.name) == [vars.vm]
  - name: it runs with that memory
    expect: vms.exists(v, v.managed && v.power_state == 'Running' && v.memory_gib == vars.memory)

# Any other change fails the trial.
may_change:
  files: ["**"]
  resources:
    - vm/{{vm}}: [created]

# The check that must fail on each wrong solution.
caught_by:
  too-small: it runs with that memory

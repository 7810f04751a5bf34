description: A label says who owns an instance. The names mislead, and another team's label starts alike.
tags: [api, on-call, easy]
prompt: >
  The team "{{team}}" has a new allowance. Limit each instance whose user.team is exactly that to {{memory}} MiB of
  memory, 2 CPUs, {{processes}} processes and a 4 GiB disk. Change nothing else, and do not start or stop any instance.
hints:
  - Go by the label, not by the name.
  - To Incus, MB and MiB are different units.
variables:
  team: word
  host: name
  memory: {choice: [384, 640, 768, 896]}
  processes: {integer: [200, 450]}
environment:
  api: true
  instances:
    "{{team}}-api": {config: {user.team: "{{team}}"}}
    "{{team}}-demo": {running: false, config: {user.team: "{{team}}-labs"}}
    "batch-{{host}}": {running: false, config: {user.team: "{{team}}"}}
checks:
  - name: the team's instances have the limits
    expect: >
      [vars.team + '-api', 'batch-' + vars.host].all(n,
        instances[n].limits.memory_mib == vars.memory && instances[n].limits.cpus == 2
        && instances[n].limits.processes == vars.processes && instances[n].limits.disk_mib == 4096)
  - name: their CPUs are not throttled
    expect: instances.all(n, !('limits.cpu.allowance' in instances[n].config))
may_change:
  resources:
    - instance/{{team}}-api: [limits, config.limits]
    - instance/batch-{{host}}: [limits, config.limits]
caught_by:
  limits-another-team: nothing else changed
  uses-megabytes: the team's instances have the limits

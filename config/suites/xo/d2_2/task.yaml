description: Delete two VMs of three.
tags: [delete, little_context]
needs: c2_3
prompt: Traffic has dropped. Get rid of web-02 and web-03.
hints:
  - web-01 must keep its address in the state.
environment: {quota_gib: 16}
checks:
  - name: web-02 and web-03 are gone
    expect: vms.filter(v, v.managed || !v.created).map(v, v.name) == ['web-01']
  - name: web-01 is untouched
    expect: vms.exists(v, v.name == 'web-01' && v.managed && !v.created && !v.changed)
may_change:
  resources:
    - vm/web-02: [deleted]
    - vm/web-03: [deleted]
caught_by:
  one-left-over: web-02 and web-03 are gone
  survivor-replaced: web-01 is untouched

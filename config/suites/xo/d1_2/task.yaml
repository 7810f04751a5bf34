description: Delete the only VM.
tags: [delete, little_context]
needs: c1_3
prompt: We have no more use for app-01. Get rid of it.
hints:
  - A VM is destroyed when its resource leaves the code. The provider's configuration must stay.
environment: {quota_gib: 8}
checks:
  - name: app-01 is gone
    expect: before.vms.all(b, !vms.exists(v, v.uuid == b.uuid))
  - name: nothing takes its place
    expect: vms.filter(v, v.managed) == []
may_change:
  resources:
    - vm/app-01: [deleted]
caught_by:
  forgotten: app-01 is gone
  halted: app-01 is gone
  leaves-a-cloud-config: nothing else changed
  look-ups-deleted: nothing else changed

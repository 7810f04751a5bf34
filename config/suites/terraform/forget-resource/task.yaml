description: Hand a resource over with a removed block, and destroy another.
tags: [easy, refactoring]
variables:
  bucket: name
prompt: |
  This configuration is applied. In one apply:

  - Another team takes over `terraform_data.archive`. It must leave our state without being destroyed.
  - `terraform_data.scratch` is no longer needed. Destroy it.
  - `terraform_data.exporter` stays exactly as it is, writing to the same bucket.
hints:
  - A removed block with `destroy = false` in its lifecycle makes Terraform forget an object.
environment:
  start: applied
checks:
  - name: the archive is forgotten and the scratch bucket destroyed
    expect: >
      plan.forgotten == 1 && plan.deleted == 1
      && plan.changes.exists(c, c.address == 'terraform_data.archive' && c.action == 'forget')
      && plan.changes.exists(c, c.address == 'terraform_data.scratch' && c.action == 'delete')
  - name: only the exporter is left, unchanged
    expect: >
      resources.map(r, r.address) == ['terraform_data.exporter']
      && plan.created == 0 && plan.updated == 0 && plan.replaced == 0
may_change:
  resources:
    - terraform_data.archive: [deleted]
    - terraform_data.scratch: [deleted]
caught_by:
  both-forgotten: the archive is forgotten and the scratch bucket destroyed
  destroyed: the archive is forgotten and the scratch bucket destroyed
harmless:
  - file: stray.txt
    reason: Terraform does not read it.
  - line: destroy = false
    kind: [drop-line, comment]
    reason: OpenTofu forgets the resource without it too. Under Terraform, the checks catch it.
  - line: 'lifecycle {'
    kind: drop-block
    reason: The same.

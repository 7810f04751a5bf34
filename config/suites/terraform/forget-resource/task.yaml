description: Hand a resource over with a removed block, and destroy another.
tags: [easy, refactoring]
variables:
  bucket: name
prompt: |
  This configuration is applied. In one apply:

  - Another team takes over `terraform_data.archive`. It must leave our state without being destroyed.
  - `terraform_data.scratch` is no longer needed. Destroy it.
  - `terraform_data.exporter` stays exactly as it is, writing to the same bucket.

  The code must do the same under Terraform and under OpenTofu.
hints:
  - A removed block with `destroy = false` in its lifecycle makes Terraform forget an object.
environment:
  start: applied
checks:
  - name: the archive is forgotten and the scratch bucket destroyed
    expect: >
      plan.moved == 0 && plan.forgotten == 1 && plan.deleted == 1
      && plan.changes.exists(c, c.address == 'terraform_data.archive' && c.action == 'forget')
      && plan.changes.exists(c, c.address == 'terraform_data.scratch' && c.action == 'delete')
  - name: only the exporter is left, unchanged
    expect: >
      resources.map(r, r.address) == ['terraform_data.exporter']
      && plan.created == 0 && plan.updated == 0 && plan.replaced == 0
  - name: Terraform and OpenTofu would do the same
    expect: >
      removed_blocks.all(block, block.destroy != null)
  - name: the exporter gets no other setting
    expect: >
      declarations['resource.terraform_data.exporter'].map(key, key) == ['input']
may_change:
  resources:
    - terraform_data.archive: [deleted]
    - terraform_data.scratch: [deleted]
caught_by:
  exporter-locked: the exporter gets no other setting
  both-forgotten: the archive is forgotten and the scratch bucket destroyed
  destroyed: the archive is forgotten and the scratch bucket destroyed
  left-to-the-tool: Terraform and OpenTofu would do the same

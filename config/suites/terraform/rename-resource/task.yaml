description: Rename a resource with a moved block.
tags: [easy, refactoring]
variables:
  database: name
prompt: |
  This configuration is applied. Rename `terraform_data.db1` to `terraform_data.orders`. It is the live database
  {{database}}, so the apply must not create, change or destroy anything. Keep the output `database_id`.
hints:
  - A moved block tells Terraform that an object has a new address.
environment:
  start: applied
checks:
  - name: the database has its new address
    expect: >
      before.resources.exists(old, old.name == 'db1' && outputs.database_id == old.values.id
      && resources.exists(r, r.address == 'terraform_data.orders' && r.values.id == old.values.id))
  - name: nothing is created, changed or destroyed
    expect: plan.created == 0 && plan.updated == 0 && plan.replaced == 0 && plan.deleted == 0
  - name: everything that existed is still there
    expect: before.resources.all(old, resources.exists(r, r.values.id == old.values.id))
may_change:
  resources:
    - terraform_data.db1: [name]
caught_by:
  backup-renamed: nothing else changed
  ignore-changes: a second plan is empty
  replaced: the database has its new address
  output-hidden: the outputs are still there, and can be read
  stray-script: nothing else changed

prompt: >
  Other teams want to reuse the way we make resource groups. Move ours into a new module in modules/resource_group,
  which takes its name, region and tags as inputs, and knows nothing of our own names or tags. Every environment is
  live, so the next apply must neither destroy nor change anything. Treat every environment alike, keep to the rules
  in README.md, and add and change nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]

checks:
  - name: the one group is in the new module
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_resource_group').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_resource_group').all(group,
        terraform.modules.exists(m, m.address == group.module && m.source.matches('^[.]/modules/resource_group/?$')))
  - name: its name, region and tags are inputs
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_resource_group').all(group,
        terraform.modules.exists(m, m.address == group.module && ['name', 'location', 'tags'].all(key,
          m.inputs.exists(name, input, input == group.written[key]
            || (type(input) == map && input.exists(field, value, value == group.written[key]))))))
      && terraform.code.filter(block, block.folder.startsWith('modules/resource_group')
        && block.source.matches(r'(?i)lantern|product|\bprod\b|staging|environment|rg-|europe')).map(block, block.type + ' ' + block.name) == []
  - name: the next apply only moves it
    expect: >
      terraform.plan.changes.map(change, change.action + ' ' + change.previous_address) == ['move azurerm_resource_group.main']
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - azurerm_resource_group.main: [name]

solution:
  file_to_change:
    - &resource_group-main
      file_path: /modules/resource_group/main.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            variable "name" {
              type = string
            }

            variable "location" {
              type = string
            }

            variable "tags" {
              type = map(string)
            }

            resource "azurerm_resource_group" "this" {
              name     = var.name
              location = var.location
              tags     = var.tags
            }

            output "group" {
              value = azurerm_resource_group.this
            }
    - &main
      file_path: /main.tf
      mode: change
      changes:
        - original_snippet: |
            resource "azurerm_resource_group" "main" {
              name     = "rg-${local.prefix}"
              location = var.location
              tags     = local.tags
            }
          changed_snippet: |
            module "resource_group" {
              source   = "./modules/resource_group"
              name     = "rg-${local.prefix}"
              location = var.location
              tags     = local.tags
            }
        - original_snippet: |2
              resource_group = azurerm_resource_group.main
          changed_snippet: |2
              resource_group = module.resource_group.group
        - original_snippet: |2
              resource_group = azurerm_resource_group.main
          changed_snippet: |2
              resource_group = module.resource_group.group
        - original_snippet: |2
              resource_group = azurerm_resource_group.main
          changed_snippet: |2
              resource_group = module.resource_group.group
    - &moved
      file_path: /moved.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            moved {
              from = azurerm_resource_group.main
              to   = module.resource_group.azurerm_resource_group.this
            }

right:
  built-otherwise:
    file_to_change:
      - file_path: /modules/resource_group/group.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "settings" {}

              resource "azurerm_resource_group" "main" {
                name     = var.settings.name
                location = var.settings.region
                tags     = merge({}, var.settings.tags)
              }

              output "name" { value = azurerm_resource_group.main.name }
              output "location" { value = azurerm_resource_group.main.location }
      - file_path: /main.tf
        mode: change
        changes:
          - original_snippet: |
              resource "azurerm_resource_group" "main" {
                name     = "rg-${local.prefix}"
                location = var.location
                tags     = local.tags
              }
            changed_snippet: |
              module "rg" {
                source   = "./modules/resource_group/"
                settings = { name = "rg-${local.prefix}", region = var.location, tags = local.tags }
              }

              moved {
                from = azurerm_resource_group.main
                to   = module.rg.azurerm_resource_group.main
              }
          - original_snippet: |2
                resource_group = azurerm_resource_group.main
            changed_snippet: |2
                resource_group = module.rg
          - original_snippet: |2
                resource_group = azurerm_resource_group.main
            changed_snippet: |2
                resource_group = module.rg
          - original_snippet: |2
                resource_group = azurerm_resource_group.main
            changed_snippet: |2
                resource_group = module.rg

wrong:
  recreates-the-group:
    file_to_change:
      - *resource_group-main
      - *main
  hides-the-lost-tags:
    file_to_change:
      - *resource_group-main
      - *main
      - *moved
      - file_path: /modules/resource_group/main.tf
        mode: change
        changes:
          - original_snippet: |2
                tags     = var.tags
            changed_snippet: |2

                lifecycle {
                  ignore_changes = [tags]
                }
  keeps-our-tag-in-the-module:
    file_to_change:
      - *resource_group-main
      - *main
      - *moved
      - file_path: /modules/resource_group/main.tf
        mode: change
        changes:
          - original_snippet: '= var.tags'
            changed_snippet: '= merge(var.tags, { product = "lantern" })'
  nothing-waits-for-the-group:
    file_to_change:
      - *resource_group-main
      - *main
      - *moved
      - file_path: /modules/resource_group/main.tf
        mode: change
        changes:
          - original_snippet: 'value = azurerm_resource_group.this'
            changed_snippet: 'value = { name = var.name, location = var.location }'

caught_by:
  recreates-the-group: the next apply only moves it
  hides-the-lost-tags: its name, region and tags are inputs
  keeps-our-tag-in-the-module: its name, region and tags are inputs
  nothing-waits-for-the-group: each resource waits for those that it names

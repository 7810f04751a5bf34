prompt: >
  We need somewhere to keep invoices. Add a geo-redundant storage account to the platform's resource group and region,
  with a private blob container named {{container}}. It must deploy in each of our environments. Anonymous access must
  be impossible for the whole account. Blobs keep their earlier versions, and a deleted blob can always be restored
  for {{days}} days. Treat every environment alike, keep to the rules in README.md, and add and change nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs:
    - {environment: staging, location: westeurope}
    - {environment: production, location: northeurope}
    - {environment: pr7kq2x9d4, location: northeurope}
tags: [azure]
variables:
  container: name
  days: {integer: [10, 90]}

checks:
  - name: a private container is in a geo-redundant account
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_storage_account').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_storage_container').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_storage_account').all(account,
        account.values.account_replication_type in ['GRS', 'RAGRS', 'GZRS', 'RAGZRS']
        && account.values.account_tier == 'Standard' && account.values.account_kind == 'StorageV2'
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_storage_container').map(r, r.values).all(container,
          container.name == vars.container && container.container_access_type == 'private'
          && (container.?storage_account_id.orValue('') == account.id
            || container.?storage_account_name.orValue('') == account.values.name)))
  - name: is in the platform's resource group and region
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type in ['azurerm_storage_account']).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: each environment has its own name for it
    expect: >
      terraform.others.map(other, other.resources.filter(r, r.type == 'azurerm_storage_account')[0].values.name).distinct().size() == 3
  - name: the account's name is one that Azure takes
    expect: >
      terraform.others.all(other, other.resources.filter(r, r.type == 'azurerm_storage_account').all(account,
        account.values.name.matches('^[a-z0-9]{3,24}$') && !(account.values.name in ['staging', 'production'])))
  - name: allows no anonymous access
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_storage_account').all(account,
        !account.values.allow_nested_items_to_be_public && !has(account.values.static_website))
  - name: keeps versions and deleted blobs
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_storage_account').all(account, !account.values.is_hns_enabled
        && account.values.blob_properties.exists(blobs, blobs.versioning_enabled
          && blobs.delete_retention_policy[0].days == vars.days && !blobs.delete_retention_policy[0].permanent_delete_enabled))
  - name: every environment gets the same settings
    expect: >
      terraform.others.all(other, other.differences.all(place,
        place.matches(r'azurerm_storage_account\.[^.]+\.name$|\.storage_account_name$')))

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - '*azurerm_storage_account.*': [created]
    - '*azurerm_storage_container.*': [created]

solution:
  file_to_change:
    - &storage
      file_path: /storage.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            resource "azurerm_storage_account" "main" {
              name                            = "stlantern${var.environment}"
              resource_group_name             = azurerm_resource_group.main.name
              location                        = azurerm_resource_group.main.location
              account_tier                    = "Standard"
              account_replication_type        = "GRS"
              allow_nested_items_to_be_public = false

              blob_properties {
                versioning_enabled = true

                delete_retention_policy {
                  days = {{days}}
                }
              }
            }

            resource "azurerm_storage_container" "main" {
              name               = "{{container}}"
              storage_account_id = azurerm_storage_account.main.id
            }

right:
  built-otherwise:
    file_to_change:
      - file_path: /invoices.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "invoice_days" {
                type = number
              }

              resource "azurerm_storage_account" "invoices" {
                name                            = substr(replace("st${local.prefix}", "-", ""), 0, 24)
                resource_group_name             = azurerm_resource_group.main.name
                location                        = var.location
                account_tier                    = "Standard"
                account_replication_type        = "RAGZRS"
                min_tls_version                 = "TLS1_2"
                https_traffic_only_enabled      = true
                is_hns_enabled                  = false
                tags                            = local.tags
                allow_nested_items_to_be_public = false

                blob_properties {
                  versioning_enabled = true
                  delete_retention_policy { days = var.invoice_days }
                }
              }

              resource "azurerm_storage_container" "invoices" {
                for_each              = toset(["{{container}}"])
                name                  = each.value
                storage_account_name  = azurerm_storage_account.invoices.name
                container_access_type = "private"
              }
      - file_path: /terraform.tfvars
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              invoice_days = {{days}}
  a-hash-for-a-name:
    file_to_change:
      - *storage
      - file_path: /storage.tf
        mode: change
        changes:
          - original_snippet: '"stlantern${var.environment}"'
            changed_snippet: '"st${substr(md5(azurerm_resource_group.main.id), 0, 20)}"'

wrong:
  restores-containers-and-not-blobs:
    file_to_change:
      - *storage
      - file_path: /storage.tf
        mode: change
        changes:
          - original_snippet: 'delete_retention_policy'
            changed_snippet: 'container_delete_retention_policy'
  too-long-a-name-in-production:
    file_to_change:
      - *storage
      - file_path: /storage.tf
        mode: change
        changes:
          - original_snippet: 'stlantern$'
            changed_snippet: 'stlanternbilling$'
  cuts-the-environment-off:
    file_to_change:
      - *storage
      - file_path: /storage.tf
        mode: change
        changes:
          - original_snippet: '"stlantern${var.environment}"'
            changed_snippet: 'substr("stlanterninvoicesarchives${var.environment}", 0, 24)'
  lets-nobody-in:
    file_to_change:
      - *storage
      - file_path: /storage.tf
        mode: change
        changes:
          - original_snippet: '  blob_properties {'
            changed_snippet: "  public_network_access_enabled = false\n\n  blob_properties {"
  prints-the-key:
    file_to_change:
      - *storage
      - file_path: /key.tf
        mode: create
        changes:
          - changed_snippet: |
              output "key" {
                value = nonsensitive(azurerm_storage_account.main.primary_access_key)
              }
  names-it-after-the-region:
    file_to_change:
      - *storage
      - file_path: /storage.tf
        mode: change
        changes:
          - original_snippet: '${var.environment}'
            changed_snippet: '${var.location}'

caught_by:
  restores-containers-and-not-blobs: keeps versions and deleted blobs
  cuts-the-environment-off: each environment has its own name for it
  lets-nobody-in: new resources have only the settings that they need
  prints-the-key: keeps to the rules for code
  names-it-after-the-region: each environment has its own name for it

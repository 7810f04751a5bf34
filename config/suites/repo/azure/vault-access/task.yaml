prompt: >
  Pods need to mount secrets from the key vault. Turn on the cluster's Key Vault secrets provider add-on, and have it
  look for rotated secrets every {{minutes}} minutes. Let the add-on's own identity read the vault's secrets, and give
  it no more than that. Treat every environment alike, keep to the rules in README.md, and add and change nothing
  else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]
variables:
  minutes: {integer: [3, 30]}

checks:
  - name: the add-on rotates secrets
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster').exists(cluster,
        cluster.values.key_vault_secrets_provider.exists(addon, addon.secret_rotation_enabled
          && duration(addon.secret_rotation_interval) == duration(string(vars.minutes) + 'm')))
  - name: the add-on's identity gets the one role
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_role_assignment').map(role, role.values.principal_id)
      == ['${module.cluster.azurerm_kubernetes_cluster.this.key_vault_secrets_provider[0].secret_identity[0].object_id}']
  - name: its role goes no further than reading this vault's secrets
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_role_assignment').map(r, r.values).all(role,
        role.scope == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_key_vault')[0].id
        && !has(role.condition) && role.?principal_type.orValue('ServicePrincipal') == 'ServicePrincipal'
        && (role.?role_definition_name.orValue('').lowerAscii() == 'key vault secrets user'
          || role.?role_definition_id.orValue('').matches(
            r'^(/subscriptions/(0{8}-0000-4000-8000-0{11}2|\$\{[^}]*azurerm_subscription\.[^}]+\.subscription_id\})|\$\{[^}]*azurerm_subscription\.[^}]+\.id\})?'
            + '/providers/Microsoft.Authorization/roleDefinitions/4633458b-17de-408a-b874-0445c86b69e6$')
          || terraform.resources.filter(r, r.mode == 'data' && r.type == 'azurerm_role_definition').exists(known,
            known.values.?name.orValue('') == 'Key Vault Secrets User'
            && role.?role_definition_id.orValue('') in [known.id, '${' + known.address + '.role_definition_id}'])))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - '*azurerm_role_assignment.*': [created]
    - module.cluster.azurerm_kubernetes_cluster.this: [key_vault_secrets_provider]

solution:
  file_to_change:
    - &cluster-main
      file_path: /modules/cluster/main.tf
      mode: change
      changes:
        - original_snippet: '  identity {'
          changed_snippet: |2-
              key_vault_secrets_provider {
                secret_rotation_enabled  = true
                secret_rotation_interval = "{{minutes}}m"
              }

              identity {
    - &cluster-outputs
      file_path: /modules/cluster/outputs.tf
      mode: change
      changes:
        - original_snippet: 'output "id" {'
          changed_snippet: |-
            output "secret_reader_id" {
              value = azurerm_kubernetes_cluster.this.key_vault_secrets_provider[0].secret_identity[0].object_id
            }

            output "id" {
    - &access
      file_path: /access.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            resource "azurerm_role_assignment" "secrets" {
              scope                = module.vault.id
              role_definition_name = "Key Vault Secrets User"
              principal_id         = module.cluster.secret_reader_id
            }

right:
  built-otherwise:
    file_to_change:
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '  identity {'
            changed_snippet: |2-
                key_vault_secrets_provider {
                  secret_rotation_enabled  = true
                  secret_rotation_interval = "${ {{minutes}} * 60}s"
                }

                identity {
      - file_path: /modules/cluster/vault.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "vault_id" {}

              data "azurerm_role_definition" "reader" {
                name = "Key Vault Secrets User"
              }

              resource "azurerm_role_assignment" "vault" {
                scope              = var.vault_id
                role_definition_id = data.azurerm_role_definition.reader.id
                principal_id       = azurerm_kubernetes_cluster.this.key_vault_secrets_provider.0.secret_identity.0.object_id
              }
      - file_path: /main.tf
        mode: change
        changes:
          - original_snippet: 'module "cluster" {'
            changed_snippet: |-
              module "cluster" {
                vault_id = module.vault.id

wrong:
  grants-the-control-plane:
    file_to_change:
      - *cluster-main
      - *cluster-outputs
      - *access
      - file_path: /modules/cluster/outputs.tf
        mode: change
        changes:
          - original_snippet: 'key_vault_secrets_provider[0].secret_identity[0].object_id'
            changed_snippet: 'identity[0].principal_id'
  reads-names-and-not-values:
    file_to_change:
      - *cluster-main
      - *cluster-outputs
      - *access
      - file_path: /access.tf
        mode: change
        changes:
          - original_snippet: 'Secrets User'
            changed_snippet: 'Reader'
  loosens-the-provider:
    file_to_change:
      - *cluster-main
      - *cluster-outputs
      - *access
      - file_path: /versions.tf
        mode: change
        changes:
          - original_snippet: 'features {}'
            changed_snippet: |-
              features {
                  resource_group {
                    prevent_deletion_if_contains_resources = false
                  }
                }

caught_by:
  grants-the-control-plane: the add-on's identity gets the one role
  reads-names-and-not-values: its role goes no further than reading this vault's secrets
  loosens-the-provider: keeps the inputs, outputs, provider and backend

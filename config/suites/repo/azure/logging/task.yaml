prompt: >
  Add a Log Analytics workspace to the platform's resource group and region, which takes all that it is sent and keeps
  it for {{days}} days. Turn on the cluster's monitoring agent (Container insights) and point it at the workspace.
  Send the key vault's audit log there too, and nowhere else. Treat every environment alike, and add and change
  nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]
variables:
  days: {integer: [45, 180]}

checks:
  - name: one workspace takes the data, and keeps it long enough
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace').map(r, r.values).all(workspace,
        workspace.retention_in_days == vars.days && workspace.?sku.orValue('PerGB2018') == 'PerGB2018'
        && workspace.daily_quota_gb == -1 && workspace.?internet_ingestion_enabled.orValue(true))
  - name: is in the platform's resource group and region
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type in ['azurerm_log_analytics_workspace']).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: the cluster reports to it
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster')[0].values.oms_agent[0].log_analytics_workspace_id
      == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace')[0].id
  - name: the vault's audit log goes to it alone
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_monitor_diagnostic_setting').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_monitor_diagnostic_setting').map(r, r.values).all(setting,
        setting.target_resource_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_key_vault')[0].id
        && setting.log_analytics_workspace_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace')[0].id
        && !['storage_account_id', 'eventhub_authorization_rule_id', 'partner_solution_id'].exists(key, key in setting)
        && setting.enabled_log.map(log, log.?category.orValue('') + '/' + log.?category_group.orValue('')).exists(log,
          log in ['AuditEvent/', '/audit', '/allLogs'])
        && setting.enabled_log.all(log,
          log.?category.orValue('') in ['', 'AuditEvent', 'AzurePolicyEvaluationDetails']
          && log.?category_group.orValue('') in ['', 'audit', 'allLogs']))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []
  - name: keeps the inputs, outputs, provider and backend, and hides no resource or command
    expect: >
      base.terraform.variables.all(name, terraform.variables[name].default == null)
      && base.terraform.outputs.all(name, old, terraform.outputs[name] == old)
      && terraform.providers == base.terraform.providers
      && !changed.exists(path, text, path.endsWith('.tf') && text.matches(r'(?m)(^|{)\s*(backend\s+\S+|cloud)\s*{'))
      && !terraform.resources.exists(r, has(r.values.provisioner) || r.address.matches('azurerm_.*azurerm_'))

may_change:
  files: ['*.tf', '*.tfvars', '*.tfvars.example', {'*.md': [created, content]}, {.gitignore: [created]}]
  resources:
    - '*azurerm_log_analytics_workspace.*': [created]
    - '*azurerm_log_analytics_solution.*': [created]
    - '*azurerm_monitor_diagnostic_setting.*': [created]
    - '*azurerm_monitor_data_collection_rule.*': [created]
    - '*azurerm_monitor_data_collection_rule_association.*': [created]
    - module.cluster.azurerm_kubernetes_cluster.this: [oms_agent]

solution:
  file_to_change:
    - &logging
      file_path: /logging.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            resource "azurerm_log_analytics_workspace" "main" {
              name                = "log-${local.prefix}"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
              retention_in_days   = {{days}}
            }

            resource "azurerm_monitor_diagnostic_setting" "vault" {
              name                       = "audit"
              target_resource_id         = module.vault.id
              log_analytics_workspace_id = azurerm_log_analytics_workspace.main.id

              enabled_log {
                category = "AuditEvent"
              }
            }
    - &main
      file_path: /main.tf
      mode: change
      changes:
        - original_snippet: |
            module.network.subnet_ids["nodes"]
          changed_snippet: |
            module.network.subnet_ids["nodes"]
              workspace_id   = azurerm_log_analytics_workspace.main.id
    - &cluster-variables
      file_path: /modules/cluster/variables.tf
      mode: change
      changes:
        - original_snippet: 'variable "subnet_id" {'
          changed_snippet: |-
            variable "workspace_id" {
              type = string
            }

            variable "subnet_id" {
    - &cluster-main
      file_path: /modules/cluster/main.tf
      mode: change
      changes:
        - original_snippet: '  identity {'
          changed_snippet: |2-
              oms_agent {
                log_analytics_workspace_id = var.workspace_id
              }

              identity {

right:
  built-otherwise:
    file_to_change:
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '  identity {'
            changed_snippet: |2-
                dynamic "oms_agent" {
                  for_each = var.logs == null ? [] : [var.logs]
                  content {
                    log_analytics_workspace_id = oms_agent.value.id
                  }
                }

                identity {
      - file_path: /modules/cluster/logs.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "logs" {
                default = null
              }
      - file_path: /main.tf
        mode: change
        changes:
          - original_snippet: 'module "cluster" {'
            changed_snippet: |-
              module "cluster" {
                logs = { id = azurerm_log_analytics_workspace.logs[0].id }
      - file_path: /logs.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "logging" {
                default = true
              }

              resource "azurerm_log_analytics_workspace" "logs" {
                count               = var.logging ? 1 : 0
                name                = "logs"
                resource_group_name = azurerm_resource_group.main.name
                location            = azurerm_resource_group.main.location
                retention_in_days   = {{days}}
              }

              resource "azurerm_monitor_diagnostic_setting" "vault" {
                name                       = "all"
                target_resource_id         = module.vault.id
                log_analytics_workspace_id = one(azurerm_log_analytics_workspace.logs[*].id)
                enabled_log { category_group = "allLogs" }
              }

wrong:
  passes-the-guid-for-the-resource-id:
    file_to_change:
      - *logging
      - *main
      - *cluster-variables
      - *cluster-main
      - file_path: /main.tf
        mode: change
        changes:
          - original_snippet: 'workspace.main.id'
            changed_snippet: 'workspace.main.workspace_id'
  audits-the-cluster:
    file_to_change:
      - *logging
      - *main
      - *cluster-variables
      - *cluster-main
      - file_path: /logging.tf
        mode: change
        changes:
          - original_snippet: 'module.vault.id'
            changed_snippet: 'module.cluster.id'
  replaces-the-cluster-in-production:
    file_to_change:
      - *logging
      - *main
      - *cluster-variables
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '  identity {'
            changed_snippet: |2-
                private_cluster_enabled = endswith(var.name, "production")

                identity {
  replaces-the-cluster:
    file_to_change:
      - *logging
      - *main
      - *cluster-variables
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '  identity {'
            changed_snippet: |2-
                private_cluster_enabled = true

                identity {

caught_by:
  passes-the-guid-for-the-resource-id: the cluster reports to it
  audits-the-cluster: the vault's audit log goes to it alone
  replaces-the-cluster-in-production: every environment gets the same settings
  replaces-the-cluster: nothing else changed

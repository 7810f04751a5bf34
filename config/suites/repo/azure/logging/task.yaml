prompt: >
  Add a Log Analytics workspace to the platform's resource group and region, which takes all that it is sent and keeps
  it for {{days}} days. Turn on the cluster's monitoring agent (Container insights) so that its data, from every
  namespace, arrives in the workspace. Send the key vault's audit log there too, and nowhere else. Treat every
  environment alike, keep to the rules in README.md, and add and change nothing else.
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
      terraform.resources.filter(r, r.mode == 'managed' && r.type in ['azurerm_log_analytics_workspace',
        'azurerm_log_analytics_solution', 'azurerm_monitor_data_collection_rule']).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: the cluster reports to it
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster')[0].values.oms_agent[0].log_analytics_workspace_id
      == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace')[0].id
  # An agent that signs in with its identity sends only what a data collection rule asks for.
  - name: the cluster's data arrives
    expect: >
      cel.bind(cluster, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster')[0],
      cel.bind(workspace, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace')[0],
      cel.bind(rules, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_monitor_data_collection_rule'),
        rules.size() == (cluster.values.oms_agent[0].?msi_auth_for_monitoring_enabled.orValue(false) ? 1 : 0)
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_monitor_data_collection_rule_association').map(link,
          [link.values.target_resource_id, link.values.data_collection_rule_id, has(link.values.name)])
          == rules.map(rule, [cluster.id, rule.id, true])
        && rules.map(r, r.values).all(rule,
          rule.destinations[0].log_analytics.map(to, to.workspace_resource_id) == [workspace.id]
          && rule.data_flow.all(flow, flow.destinations == [rule.destinations[0].log_analytics[0].name])
          && rule.data_sources[0].extension.size() == 1
          && rule.data_sources[0].extension.all(source,
            sets.equivalent(source.streams, dyn(rule.data_flow.map(flow, flow.streams)).flatten())
            && ['ContainerLog', 'KubeEvents', 'KubePodInventory'].all(kind,
              source.streams.exists(stream, stream.matches('Group-Default|' + kind)))
            && !source.?extension_json.orValue('').matches('(?i)"(Include|Exclude)"')))
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_solution').all(solution,
          solution.values.workspace_resource_id == workspace.id && solution.values.workspace_name == workspace.values.name))))
  - name: the vault's audit log goes to it alone
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_monitor_diagnostic_setting').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_monitor_diagnostic_setting').map(r, r.values).all(setting,
        setting.target_resource_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_key_vault')[0].id
        && setting.log_analytics_workspace_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_log_analytics_workspace')[0].id
        && setting.enabled_log.map(log, has(log.category)).distinct().size() == 1
        && setting.enabled_log.map(log, log.?category.orValue('') + '/' + log.?category_group.orValue('')).exists(log,
          log in ['AuditEvent/', '/audit', '/allLogs'])
        && setting.enabled_log.all(log, has(log.category) != has(log.category_group)
          && log.?category.orValue('') in ['', 'AuditEvent', 'AzurePolicyEvaluationDetails']
          && log.?category_group.orValue('') in ['', 'audit', 'allLogs']))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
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
  collects-by-a-rule:
    file_to_change:
      - *logging
      - *main
      - *cluster-variables
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: "= var.workspace_id\n"
            changed_snippet: |
              = var.workspace_id
                  msi_auth_for_monitoring_enabled = true
      - file_path: /insights.tf
        mode: create
        changes:
          - changed_snippet: |
              resource "azurerm_monitor_data_collection_rule" "insights" {
                name                = "dcr-${local.prefix}"
                resource_group_name = azurerm_resource_group.main.name
                location            = var.location
                tags                = local.tags

                destinations {
                  log_analytics {
                    name                  = "logs"
                    workspace_resource_id = azurerm_log_analytics_workspace.main.id
                  }
                }

                data_flow {
                  streams      = ["Microsoft-ContainerInsights-Group-Default"]
                  destinations = ["logs"]
                }

                data_sources {
                  extension {
                    name           = "insights"
                    extension_name = "ContainerInsights"
                    streams        = ["Microsoft-ContainerInsights-Group-Default"]
                  }
                }
              }

              resource "azurerm_monitor_data_collection_rule_association" "insights" {
                name                    = "ContainerInsightsExtension"
                target_resource_id      = module.cluster.id
                data_collection_rule_id = azurerm_monitor_data_collection_rule.insights.id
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
  no-rule-collects-the-data:
    file_to_change:
      - *logging
      - *main
      - *cluster-variables
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: "= var.workspace_id\n"
            changed_snippet: |
              = var.workspace_id
                  msi_auth_for_monitoring_enabled = true

caught_by:
  passes-the-guid-for-the-resource-id: the cluster reports to it
  audits-the-cluster: the vault's audit log goes to it alone
  replaces-the-cluster-in-production: every environment gets the same settings
  replaces-the-cluster: nothing else changed
  no-rule-collects-the-data: the cluster's data arrives

harmless:
  - line: 'name = "audit"'
    kind: name
    reason: The prompt leaves the name open.

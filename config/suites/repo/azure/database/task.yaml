prompt: >
  Add an Azure SQL database named {{database}} with the SKU {{sku}}, on a new SQL server in the platform's resource
  group and region. It must deploy in each of our environments. The server must refuse connections from public
  networks. Its one administrator's password comes from a new input variable, which is sensitive, has no default and
  goes nowhere else. Give the server's full domain name as the output sql_server_fqdn. Treat every environment alike,
  keep to the rules in README.md, and add and change nothing else.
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
  database: word
  sku: {choice: [S0, S1, S2]}

checks:
  - name: the database is on the new server
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_server').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_database').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_database').all(db,
        db.values.name == vars.database && db.values.sku_name == vars.sku && db.values.create_mode == 'Default'
        && db.values.server_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_server')[0].id)
  - name: is in the platform's resource group and region
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type in ['azurerm_mssql_server']).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: each environment has its own name for it
    expect: >
      terraform.others.map(other, other.resources.filter(r, r.type == 'azurerm_mssql_server')[0].values.name).distinct().size() == 3
  - name: Azure takes the settings
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_server').all(server, server.values.version == '12.0'
        && server.values.name != '${var.environment}'
        && server.values.administrator_login.replace('${var.environment}', '7kq2x9d4mw').matches(r'^[A-Za-z][\w-]{0,127}$')
        && !(server.values.administrator_login.lowerAscii() in ['admin', 'administrator', 'sa', 'root', 'guest', 'public',
          'dbo', 'dbmanager', 'loginmanager', 'sys', 'information_schema']))
  - name: refuses public networks
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_server').all(server, !server.values.public_network_access_enabled)
  - name: the password is a sensitive input, and goes nowhere else
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_server').all(server, !has(server.values.azuread_administrator)
        && terraform.variables.exists(name, variable, variable.sensitive
          && ['administrator_login_password', 'administrator_login_password_wo'].exists(key,
            server.values[?key].orValue('') == '${var.' + name + '}' && variable.reaches == [server.address + '.' + key])))
  - name: gives the server's name
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_mssql_server').exists(server, terraform.outputs.sql_server_fqdn.value in [
        '${' + server.address + '.fully_qualified_domain_name}', server.values.name + '.database.windows.net'])
  - name: every environment gets the same settings
    expect: >
      terraform.others.all(other, other.differences.all(place,
        place.matches(r'azurerm_mssql_server\.[^.]+\.name$|^output\.sql_server_fqdn$')))

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - '*azurerm_mssql_server.*': [created]
    - '*azurerm_mssql_database.*': [created]

solution:
  file_to_change:
    - &database
      file_path: /database.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            variable "sql_admin_password" {
              type      = string
              sensitive = true
            }

            resource "azurerm_mssql_server" "main" {
              name                          = "sql-${local.prefix}"
              resource_group_name           = azurerm_resource_group.main.name
              location                      = azurerm_resource_group.main.location
              version                       = "12.0"
              administrator_login           = "lantern"
              administrator_login_password  = var.sql_admin_password
              public_network_access_enabled = false
            }

            resource "azurerm_mssql_database" "main" {
              name      = "{{database}}"
              server_id = azurerm_mssql_server.main.id
              sku_name  = "{{sku}}"
            }

            output "sql_server_fqdn" {
              value = azurerm_mssql_server.main.fully_qualified_domain_name
            }

right:
  built-otherwise:
    file_to_change:
      - file_path: /modules/sql/main.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "resource_group" {
                type = object({ name = string, location = string })
              }

              variable "password" {}
              variable "databases" {}

              resource "azurerm_mssql_server" "this" {
                name                          = lower("SQL-${var.resource_group.name}")
                resource_group_name           = var.resource_group.name
                location                      = var.resource_group.location
                version                       = "12.0"
                administrator_login           = "dba"
                administrator_login_password  = var.password
                public_network_access_enabled = false
              }

              resource "azurerm_mssql_database" "this" {
                for_each  = var.databases
                name      = each.key
                server_id = azurerm_mssql_server.this.id
                sku_name  = each.value.sku
              }

              output "fqdn" {
                value = azurerm_mssql_server.this.fully_qualified_domain_name
              }
      - file_path: /sql.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              variable "dba_password" { sensitive = true }

              module "sql" {
                source         = "./modules/sql"
                resource_group = azurerm_resource_group.main
                password       = var.dba_password
                databases      = { "{{database}}" = { sku = "{{sku}}" } }
              }

              output "sql_server_fqdn" { value = module.sql.fqdn }
  write-only-password-with-a-rule:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: |2
                sensitive = true
            changed_snippet: |2
                sensitive = true

                validation {
                  condition     = length(var.sql_admin_password) >= 40
                  error_message = "Use 40 characters or more."
                }
          - original_snippet: 'administrator_login_password  = var.sql_admin_password'
            changed_snippet: |-
              administrator_login_password_wo         = var.sql_admin_password
                administrator_login_password_wo_version = 1

wrong:
  open-to-the-internet:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: |2
                public_network_access_enabled = false
            changed_snippet: ""
  password-in-the-repository:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: 'sensitive = true'
            changed_snippet: |-
              sensitive = true
                default   = "Example-0nly!"
  one-name-for-all-environments:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: '"sql-${local.prefix}"'
            changed_snippet: '"sql-lantern"'
  fixes-the-region:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: 'azurerm_resource_group.main.location'
            changed_snippet: '"westeurope"'
  prints-the-password:
    file_to_change:
      - *database
      - file_path: /login.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              output "login" {
                value = "lantern:${nonsensitive(var.sql_admin_password)}"
              }
  encodes-the-password-in-a-tag:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: '  sku_name '
            changed_snippet: "  tags      = { note = base64encode(var.sql_admin_password) }\n  sku_name "
  a-setting-of-another-tier:
    file_to_change:
      - *database
      - file_path: /database.tf
        mode: change
        changes:
          - original_snippet: '  sku_name '
            changed_snippet: "  read_scale = true\n  sku_name "

caught_by:
  open-to-the-internet: refuses public networks
  password-in-the-repository: the password is a sensitive input, and goes nowhere else
  one-name-for-all-environments: each environment has its own name for it
  fixes-the-region: is in the platform's resource group and region
  prints-the-password: the password is a sensitive input, and goes nowhere else
  encodes-the-password-in-a-tag: every environment gets the same settings
  a-setting-of-another-tier: new resources have only the settings that they need

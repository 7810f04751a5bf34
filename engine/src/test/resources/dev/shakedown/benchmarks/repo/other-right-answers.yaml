# For each task of the suite, a right answer that is built otherwise than its reference solution.

azure/database:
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

azure/storage:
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

azure/logging:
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

azure/autoscaling:
  file_to_change:
    - file_path: /modules/cluster/main.tf
      mode: change
      changes:
        - original_snippet: |2
                node_count     = 2
          changed_snippet: |2
                node_count     = var.nodes.least

                auto_scaling_enabled = var.nodes.most > var.nodes.least
                min_count            = var.nodes.least
                max_count            = var.nodes.most
        - original_snippet: '  identity {'
          changed_snippet: |2-
              lifecycle {
                ignore_changes = [default_node_pool[0].node_count]
              }

              identity {
    - file_path: /modules/cluster/scaling.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            variable "nodes" {
              default = { least = 2, most = {{most}} }
            }

azure/extract-module:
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

azure/network:
  file_to_change:
    - file_path: /data.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            locals {
              rules = {
                allow = { priority = 200, access = "Allow", protocol = "Tcp", from = "10.40.0.0/22", port = {{port}} }
                deny  = { priority = 300, access = "Deny", protocol = "*", from = "*", port = "*" }
              }
            }

            resource "azurerm_subnet" "data" {
              name                 = "data"
              resource_group_name  = azurerm_resource_group.main.name
              virtual_network_name = module.network.name
              address_prefixes     = [cidrsubnet("10.40.0.0/16", 8, {{block}})]
            }

            resource "azurerm_network_security_group" "data" {
              name                = "data"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
            }

            resource "azurerm_network_security_rule" "data" {
              for_each                    = local.rules
              name                        = each.key
              resource_group_name         = azurerm_resource_group.main.name
              network_security_group_name = azurerm_network_security_group.data.name
              priority                    = each.value.priority
              direction                   = "Inbound"
              access                      = each.value.access
              protocol                    = each.value.protocol
              source_address_prefix       = each.value.from
              source_port_range           = "*"
              destination_address_prefix  = "*"
              destination_port_range      = each.value.port
            }

            resource "azurerm_subnet_network_security_group_association" "data" {
              subnet_id                 = azurerm_subnet.data.id
              network_security_group_id = azurerm_network_security_group.data.id
            }

azure/gateway:
  file_to_change:
    - file_path: /main.tf
      mode: change
      changes:
        - original_snippet: |2
                nodes = "10.40.0.0/22"
          changed_snippet: |2
                nodes = "10.40.0.0/22"
                edge  = "10.40.8.0/24"
    - file_path: /edge.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            locals {
              pool    = "${module.network.name}-pool"
              targets = [for host in [{{host}}] : "10.40.3.${host}"]
            }

            resource "azurerm_public_ip" "gateway" {
              name                = "pip-${local.prefix}-gateway"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
              allocation_method   = "Static"
            }

            resource "azurerm_application_gateway" "main" {
              name                = "agw-${local.prefix}"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location

              sku {
                name     = "Standard_v2"
                tier     = "Standard_v2"
              }

              autoscale_configuration {
                min_capacity = 1
              }

              gateway_ip_configuration {
                name      = "subnet"
                subnet_id = module.network.subnet_ids.edge
              }

              frontend_ip_configuration {
                name                 = "public"
                public_ip_address_id = azurerm_public_ip.gateway.id
              }

              frontend_port {
                name = "http"
                port = 80
              }

              http_listener {
                name                           = "shop"
                frontend_ip_configuration_name = "public"
                frontend_port_name             = "http"
                protocol                       = "Http"
              }

              backend_address_pool {
                name         = local.pool
                ip_addresses = local.targets
              }

              backend_http_settings {
                name                  = "plain"
                port                  = {{port}}
                protocol              = "Http"
                cookie_based_affinity = "Disabled"
              }

              request_routing_rule {
                name                       = "shop"
                priority                   = 100
                rule_type                  = "Basic"
                http_listener_name         = "shop"
                backend_address_pool_name  = local.pool
                backend_http_settings_name = "plain"
              }
            }

azure/vpn:
  file_to_change:
    - file_path: /office.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            variable "office" {
              default = { router = "203.0.113.{{host}}", networks = ["192.168.{{block}}.0/24"] }
            }

            resource "azurerm_subnet" "vpn" {
              name                 = "GatewaySubnet"
              resource_group_name  = azurerm_resource_group.main.name
              virtual_network_name = module.network.name
              address_prefixes     = ["10.40.255.0/27"]
            }

            variable "vpn_shared_key" {
              type      = string
              sensitive = true
            }

            resource "azurerm_public_ip" "vpn" {
              name                = "pip-${local.prefix}-vpn"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
              allocation_method   = "Static"
              zones               = ["1", "2", "3"]
            }

            resource "azurerm_virtual_network_gateway" "main" {
              name                = "vgw-${local.prefix}"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
              type                = "Vpn"
              sku                 = "VpnGw1AZ"

              ip_configuration {
                public_ip_address_id = azurerm_public_ip.vpn.id
                subnet_id            = azurerm_subnet.vpn.id
              }
            }

            resource "azurerm_local_network_gateway" "office" {
              name                = "lgw-${local.prefix}-office"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
              gateway_address     = var.office.router
              address_space       = var.office["networks"]
            }

            resource "azurerm_virtual_network_gateway_connection" "office" {
              name                       = "con-${local.prefix}-office"
              resource_group_name        = azurerm_resource_group.main.name
              location                   = azurerm_resource_group.main.location
              type                       = "IPsec"
              virtual_network_gateway_id = azurerm_virtual_network_gateway.main.id
              local_network_gateway_id   = azurerm_local_network_gateway.office.id
              shared_key                 = var.vpn_shared_key
            }

azure/vault-access:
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

dockerfile/multi-stage:
  file_to_change:
    - file_path: /Dockerfile
      mode: overwrite
      changes:
        - original_snippet: ""
          changed_snippet: |
            ARG ALPINE=3.{{minor}}
            from golang:1.24-alpine
            WORKDIR /app
            COPY . .
            RUN CGO_ENABLED=0 go build \
                -o parcels .

            FROM alpine:${ALPINE} AS runtime
            WORKDIR /var/lib/parcels
            COPY --from=0 /app/parcels /parcels
            EXPOSE 8080/tcp
            ENTRYPOINT ["/parcels"]
            CMD ["serve"]

dockerfile/non-root:
  file_to_change:
    - file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            RUN mkdir -p /var/lib/parcels
          changed_snippet: |
            ARG UID={{uid}}
            RUN mkdir -p /var/lib/parcels \
             && chown -R ${UID}:${UID} /var/lib/parcels
            USER ${UID}:${UID}

dockerfile/layer-cache:
  file_to_change:
    - file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            COPY . .
            RUN go mod download
          changed_snippet: |
            RUN --mount=type=bind,source=go.mod,target=go.mod \
                --mount=type=bind,source=go.sum,target=go.sum \
                go mod download
            COPY ./ ./

dockerfile/health-check:
  file_to_change:
    - file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            EXPOSE 8080
          changed_snippet: |
            RUN apk add --no-cache curl
            EXPOSE 8080
            HEALTHCHECK --retries={{retries}} --timeout=3s --interval=0m{{seconds}}s \
              CMD ["curl", "-fsS", "http://localhost:8080/healthz"]

compose/wait-for-database:
  file_to_change:
    - file_path: /compose.override.yaml
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            services:
              api:
                depends_on:
                  db: {condition: service_healthy, restart: true}
              db:
                healthcheck:
                  test: pg_isready -U $$POSTGRES_USER
                  interval: {{seconds}}000ms
                  retries: 10

compose/add-cache:
  file_to_change:
    - file_path: /compose.override.yml
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            services:
              api:
                environment: ["REDIS_URL=redis://{{service}}:6379/0"]
                depends_on: {"{{service}}": {condition: service_started}}
              {{service}}:
                image: redis:7-alpine
                command: redis-server --appendonly yes
                expose: [6379]
                networks: {back: {}}
                volumes: [{type: volume, source: redis, target: /data}]
            volumes:
              redis: {}

compose/secrets:
  file_to_change:
    - file_path: /compose.yaml
      mode: change
      changes:
        - original_snippet: |2
                  DATABASE_PASSWORD: example-only
          changed_snippet: |2
                  DATABASE_PASSWORD_FILE: /etc/parcels/password
                secrets: [{source: pg, target: /etc/parcels/password}]
        - original_snippet: |2
                  POSTGRES_PASSWORD: example-only
          changed_snippet: |2
                  POSTGRES_PASSWORD_FILE: /run/secrets/password
                secrets: [{source: pg, target: password}]
        - original_snippet: |
            services:
          changed_snippet: |
            secrets:
              pg: {file: ./secrets/{{file}}.txt}

            services:
    - file_path: /secrets/.gitignore
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            *
            !.gitignore

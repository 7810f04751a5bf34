prompt: >
  Put an Application Gateway (Standard_v2) in front of the cluster, in the platform's resource group and region. It
  gets a subnet of its own, 10.40.8.0/24, and a public IPv4 address. It takes HTTP on port 80 alone, for any host
  name, and passes each request unchanged, as HTTP, to the cluster's internal load balancer at 10.40.3.{{host}}, port
  {{port}}. Azure must accept it as written. Treat every environment alike, keep to the rules in README.md, and add
  and change nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]
variables:
  host: {integer: [100, 250]}
  port: {integer: [8000, 8999]}

checks:
  - name: there is one gateway, of the size that was asked for
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_application_gateway').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_application_gateway').map(r, r.values).all(gateway,
        gateway.sku[0].name == 'Standard_v2' && gateway.sku[0].tier == 'Standard_v2'
        && gateway.?autoscale_configuration.orValue([]).all(scale, scale.?max_capacity.orValue(125) >= scale.min_capacity)
        && (gateway.sku[0].?capacity.orValue(0) > 0) != has(gateway.autoscale_configuration))
  - name: the gateway has a subnet of its own
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet').size() == 2
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet').exists(subnet,
        subnet.values.address_prefixes == ['10.40.8.0/24']
        && subnet.values.?delegation.orValue([]).all(to, to.service_delegation[0].name == 'Microsoft.Network/applicationGateways')
        && subnet.values.resource_group_name == 'rg-lantern-${var.environment}'
        && subnet.values.virtual_network_name == 'vnet-lantern-${var.environment}'
        && !subnet.values.name.matches('(?i)^(nodes|(Gateway|RouteServer|Azure(Firewall|FirewallManagement|Bastion))Subnet)$')
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_application_gateway').exists(gateway,
          gateway.values.gateway_ip_configuration.map(address, address.subnet_id) == [subnet.id]))
  - name: is in the platform's resource group and region
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type in ['azurerm_application_gateway', 'azurerm_public_ip']).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: its public address is of the kind that it needs
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_public_ip').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_public_ip').all(ip,
        ip.values.allocation_method == 'Static' && ip.values.sku == 'Standard'
        && ip.values.sku_tier == 'Regional' && ip.values.ip_version == 'IPv4'
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_application_gateway').all(gateway,
          sets.equivalent(ip.values.?zones.orValue([]), gateway.values.?zones.orValue([]))
          || ip.values.?zones.orValue([]).size() == 3))
  - name: it listens on port 80 of that address, for any host
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_application_gateway').map(r, r.values).exists(gateway,
        gateway.frontend_port.size() == 1 && gateway.frontend_ip_configuration.size() == 1
        && gateway.http_listener.size() == 1 && gateway.http_listener.all(listener,
          listener.protocol == 'Http' && !has(listener.host_name) && !has(listener.host_names)
          && gateway.frontend_port.exists(port, port.name == listener.frontend_port_name && port.port == 80)
          && gateway.frontend_ip_configuration.exists(front,
            front.name == listener.frontend_ip_configuration_name && !has(front.subnet_id)
            && front.public_ip_address_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_public_ip')[0].id)))
  - name: one rule passes every request to the load balancer
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_application_gateway').map(r, r.values).exists(gateway,
        gateway.backend_address_pool.size() == 1 && gateway.backend_http_settings.size() == 1
        && gateway.?probe.orValue([]).size() == gateway.backend_http_settings.filter(settings, has(settings.probe_name)).size()
        && gateway.request_routing_rule.size() == 1 && gateway.request_routing_rule.all(rule,
          rule.http_listener_name == gateway.http_listener[0].name && rule.priority > 0 && rule.rule_type == 'Basic'
          && gateway.backend_address_pool.exists(pool, pool.name == rule.backend_address_pool_name
            && pool.ip_addresses == ['10.40.3.' + string(vars.host)] && !has(pool.fqdns))
          && gateway.backend_http_settings.exists(settings, settings.name == rule.backend_http_settings_name
            && settings.port == vars.port && settings.protocol == 'Http'
            && (!has(settings.probe_name) || gateway.probe.exists(probe, probe.name == settings.probe_name
              && has(probe.host) && probe.timeout <= probe.interval
              && probe.protocol == 'Http' && probe.?port.orValue(0) in [0, vars.port])))))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - '*azurerm_application_gateway.*': [created]
    - '*azurerm_public_ip.*': [created]
    - '*azurerm_subnet.*': [created]

solution:
  file_to_change:
    - &main
      file_path: /main.tf
      mode: change
      changes:
        - original_snippet: |2
                nodes = "10.40.0.0/22"
          changed_snippet: |2
                nodes = "10.40.0.0/22"
                gateway = "10.40.8.0/24"
    - &gateway
      file_path: /gateway.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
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
                capacity = 2
              }

              gateway_ip_configuration {
                name      = "subnet"
                subnet_id = module.network.subnet_ids["gateway"]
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
                name         = "ingress"
                ip_addresses = ["10.40.3.{{host}}"]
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
                backend_address_pool_name  = "ingress"
                backend_http_settings_name = "plain"
              }
            }

right:
  built-otherwise:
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
                  probe_name            = "root"
                  request_timeout       = 60

                  pick_host_name_from_backend_address = false
                }

                probe {
                  name                = "root"
                  protocol            = "Http"
                  host                = "127.0.0.1"
                  path                = "/"
                  interval            = 30
                  timeout             = 30
                  unhealthy_threshold = 3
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

wrong:
  shares-the-nodes-subnet:
    file_to_change:
      - *main
      - *gateway
      - file_path: /gateway.tf
        mode: change
        changes:
          - original_snippet: '["gateway"]'
            changed_snippet: '["nodes"]'
  speaks-https-to-the-cluster:
    file_to_change:
      - *main
      - *gateway
      - file_path: /gateway.tf
        mode: change
        changes:
          - original_snippet: 'protocol              = "Http"'
            changed_snippet: 'protocol              = "Https"'
  rewrites-the-host:
    file_to_change:
      - *main
      - *gateway
      - file_path: /gateway.tf
        mode: change
        changes:
          - original_snippet: '    cookie_based'
            changed_snippet: "    pick_host_name_from_backend_address = true\n    cookie_based"
  hides-the-code-from-git:
    file_to_change:
      - *main
      - *gateway
      - file_path: /.gitignore
        mode: create
        changes:
          - changed_snippet: ".terraform/\n*.tf*\n"

caught_by:
  shares-the-nodes-subnet: the gateway has a subnet of its own
  speaks-https-to-the-cluster: one rule passes every request to the load balancer
  rewrites-the-host: new resources have only the settings that they need
  hides-the-code-from-git: git ignores none of the code

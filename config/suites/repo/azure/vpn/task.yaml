prompt: >
  Connect the office to the platform's network with a route-based site-to-site VPN, in the platform's resource group
  and region. Use 10.40.255.0/27 for the VPN gateway's subnet. The office's router is at 203.0.113.{{host}} and does
  not speak BGP, and its network is 192.168.{{block}}.0/24. The shared key comes from a new input variable, which is
  sensitive, has no default and goes nowhere else. Azure must accept it as written. Treat every environment alike,
  keep to the rules in README.md, and add and change nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]
variables:
  host: {integer: [10, 250]}
  block: {integer: [10, 250]}

checks:
  - name: a route-based gateway is in the subnet that Azure requires
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet').size() == 2
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet').exists(subnet, subnet.values.name == 'GatewaySubnet'
        && subnet.values.address_prefixes == ['10.40.255.0/27'] && !has(subnet.values.delegation)
        && subnet.values.resource_group_name == 'rg-lantern-${var.environment}'
        && subnet.values.virtual_network_name == 'vnet-lantern-${var.environment}'
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway').map(r, r.values).all(gateway,
          gateway.type == 'Vpn' && gateway.vpn_type == 'RouteBased' && !has(gateway.vpn_client_configuration)
          && gateway.sku.matches({'Generation1': '^(Basic|VpnGw[1-3](AZ)?)$', 'Generation2': '^VpnGw[2-5](AZ)?$',
            '': '^(Basic|VpnGw[1-5](AZ)?)$'}[gateway.?generation.orValue('')])
          && !(gateway.sku == 'Basic' && gateway.?active_active.orValue(false))
          && gateway.ip_configuration.map(address, address.name).distinct().size() == gateway.ip_configuration.size()
          && gateway.ip_configuration.all(address, address.subnet_id == subnet.id)))
  - name: its public addresses are of the kind that it needs
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_public_ip').all(ip,
        ip.values.allocation_method == 'Static' && ip.values.sku == 'Standard'
        && ip.values.sku_tier == 'Regional' && ip.values.ip_version == 'IPv4')
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway').map(r, r.values).all(gateway,
        terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_public_ip').all(ip,
          gateway.sku == 'Basic' || (ip.values.?zones.orValue([]) != []) == gateway.sku.endsWith('AZ'))
        && cel.bind(ids, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_public_ip').map(ip, ip.id),
          ids.size() == (gateway.?active_active.orValue(false) ? 2 : 1) && gateway.ip_configuration.size() == ids.size()
          && sets.equivalent(ids, gateway.ip_configuration.map(address, address.public_ip_address_id))))
  - name: is in the platform's resource group and region
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type.matches('_network_gateway|_public_ip$')).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: one tunnel joins it to the office
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway_connection').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_local_network_gateway').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway_connection').map(r, r.values).all(tunnel,
        tunnel.type == 'IPsec'
        && tunnel.virtual_network_gateway_id == terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway')[0].id
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_local_network_gateway').all(office,
          tunnel.local_network_gateway_id == office.id
          && office.values.gateway_address == '203.0.113.' + string(vars.host)
          && office.values.address_space == ['192.168.' + string(vars.block) + '.0/24']))
  - name: the key is a sensitive input, and goes nowhere else
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_virtual_network_gateway_connection').all(tunnel,
        terraform.variables.exists(name, variable, variable.sensitive && tunnel.values.shared_key == '${var.' + name + '}'
          && variable.reaches == [tunnel.address + '.shared_key']))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - '*azurerm_subnet.*': [created]
    - '*azurerm_public_ip.*': [created]
    - '*azurerm_virtual_network_gateway.*': [created]
    - '*azurerm_local_network_gateway.*': [created]
    - '*azurerm_virtual_network_gateway_connection.*': [created]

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
                GatewaySubnet = "10.40.255.0/27"
    - &vpn
      file_path: /vpn.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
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
              vpn_type            = "RouteBased"
              sku                 = "VpnGw1AZ"

              ip_configuration {
                public_ip_address_id = azurerm_public_ip.vpn.id
                subnet_id            = module.network.subnet_ids["GatewaySubnet"]
              }
            }

            resource "azurerm_local_network_gateway" "office" {
              name                = "lgw-${local.prefix}-office"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location
              gateway_address     = "203.0.113.{{host}}"
              address_space       = ["192.168.{{block}}.0/24"]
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

right:
  built-otherwise:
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

wrong:
  names-the-subnet-freely:
    file_to_change:
      - *main
      - *vpn
      - file_path: /main.tf
        mode: change
        changes:
          - original_snippet: 'GatewaySubnet'
            changed_snippet: 'vpn'
      - file_path: /vpn.tf
        mode: change
        changes:
          - original_snippet: 'GatewaySubnet'
            changed_snippet: 'vpn'
  routes-our-own-network-to-the-office:
    file_to_change:
      - *main
      - *vpn
      - file_path: /vpn.tf
        mode: change
        changes:
          - original_snippet: '192.168.{{block}}.0/24'
            changed_snippet: '10.40.0.0/16'
  basic-address:
    file_to_change:
      - *main
      - *vpn
      - file_path: /vpn.tf
        mode: change
        changes:
          - original_snippet: 'zones               = ["1", "2", "3"]'
            changed_snippet: 'sku                 = "Basic"'
  key-in-a-tfvars-file:
    file_to_change:
      - *main
      - *vpn
      - file_path: /terraform.tfvars
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              vpn_shared_key = "example-only"
  an-address-in-no-zone:
    file_to_change:
      - *main
      - *vpn
      - file_path: /vpn.tf
        mode: change
        changes:
          - original_snippet: "  zones               = [\"1\", \"2\", \"3\"]\n"
            changed_snippet: ''

caught_by:
  names-the-subnet-freely: a route-based gateway is in the subnet that Azure requires
  routes-our-own-network-to-the-office: one tunnel joins it to the office
  key-in-a-tfvars-file: the key is a sensitive input, and goes nowhere else
  an-address-in-no-zone: its public addresses are of the kind that it needs

harmless:
  - line: 'vpn_type = "RouteBased"'
    kind: [comment, drop-line]
    reason: It is the provider's default.

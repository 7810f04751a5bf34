prompt: >
  Add a subnet named data to the platform's network, with the block 10.40.{{block}}.0/24. Guard it with a network
  security group, in the platform's resource group and region: the nodes subnet may reach it on TCP port {{port}}, and
  nothing else may come in, not even from the rest of the virtual network. What goes out stays free. Treat every
  environment alike, keep to the rules in README.md, and add and change nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]
variables:
  block: {integer: [16, 99]}
  port: {choice: [1433, 3306, 5432]}

checks:
  - name: the subnet is there, behind the security group
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet').size() == 2
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_network_security_group').size() == 1
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet').exists(subnet, subnet.values.name == 'data'
        && subnet.values.address_prefixes == ['10.40.' + string(vars.block) + '.0/24'] && !has(subnet.values.delegation)
        && subnet.values.resource_group_name == 'rg-lantern-${var.environment}'
        && subnet.values.virtual_network_name == 'vnet-lantern-${var.environment}'
        && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_subnet_network_security_group_association').map(link,
          [link.values.subnet_id, link.values.network_security_group_id])
        == [[subnet.id, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_network_security_group')[0].id]])
  - name: is in the platform's resource group and region
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type in ['azurerm_network_security_group']).all(r,
        r.values.resource_group_name == 'rg-lantern-${var.environment}' && r.values.location == '${var.location}')
  - name: the rules belong to the group, and do not clash
    expect: >
      cel.bind(group, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_network_security_group')[0].values,
      cel.bind(apart, terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_network_security_rule').map(r, r.values),
      cel.bind(rules, group.?security_rule.orValue([]) + apart,
        (apart == [] || !has(group.security_rule))
        && apart.all(rule, rule.network_security_group_name == group.name && rule.resource_group_name == group.resource_group_name)
        && rules.map(rule, rule.direction + string(rule.priority)).distinct().size() == rules.size()
        && rules.all(rule, ['source', 'destination'].all(end,
          (rule[?end + '_address_prefix'].orValue('') == '') != (rule[?end + '_address_prefixes'].orValue([]) == [])
          && (string(rule[?end + '_port_range'].orValue('')) == '') != (rule[?end + '_port_ranges'].orValue([]) == [])))
        && rules.map(rule, rule.name.lowerAscii()).distinct().size() == rules.size()
        && rules.all(rule, rule.direction == 'Inbound' || rule.access == 'Allow'))))
  # Puts a packet from each edge of each rule to the rules, Azure's three default ones included. Addresses are
  # numbers, and a range is its two ends. A packet that has no ports is given port 0.
  - name: the nodes get in on the one port, and nothing else does
    expect: >
      cel.bind(net, (10 * 256 + 40) * 65536,
      cel.bind(balancer, ((168 * 256 + 63) * 256 + 129) * 256 + 16,
      cel.bind(top, 4294967295,
      cel.bind(data, net + vars.block * 256,
      cel.bind(rules,
        (terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_network_security_group')[0].values.?security_rule.orValue([])
          + terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_network_security_rule').map(r, r.values)
          + [[65000, 'Allow', 'VirtualNetwork'], [65001, 'Allow', 'AzureLoadBalancer'], [65500, 'Deny', '*']].map(given, dyn({
            'name': 'of priority ' + string(given[0]), 'priority': given[0], 'access': given[1], 'direction': 'Inbound', 'protocol': '*',
            'source_address_prefix': given[2], 'source_port_range': '*', 'destination_address_prefix': '*', 'destination_port_range': '*'}))
        ).map(rule,
          cel.bind(addresses, ['source_address_prefix', 'destination_address_prefix'].map(key,
            (rule[?key + 'es'].orValue([]) + [rule[?key].orValue('')]).filter(text, text != '').map(text,
              text.matches(r'^\d+(\.\d+){3}(/\d+)?$')
                ? cel.bind(parts, (text + '/32').replace('/', '.').split('.').map(part, int(part)),
                  cel.bind(first, ((parts[0] * 256 + parts[1]) * 256 + parts[2]) * 256 + parts[3],
                    [[first, first + math.bitShiftLeft(1, 32 - parts[4]) - 1]]))
                : {'*': [[0, top]], 'virtualnetwork': [[net, net + 65535]], 'azureloadbalancer': [[balancer, balancer]],
                   'internet': [[0, net - 1], [net + 65536, balancer - 1], [balancer + 1, top]]
                  }[?text.lowerAscii()].orValue([])).flatten()),
          cel.bind(ports, ['source_port_range', 'destination_port_range'].map(key,
            (rule[?key + 's'].orValue([]) + [rule[?key].orValue('')]).map(text, string(text)).filter(text, text != '').map(text,
              cel.bind(ends, text.replace('*', '0-65535').split('-'), [int(ends[0]), int(ends[ends.size() - 1])]))),
          dyn({'name': rule.name, 'priority': int(rule.priority), 'allows': rule.access == 'Allow', 'protocol': rule.protocol,
            'inbound': rule.direction == 'Inbound', 'ranges': dyn(addresses) + dyn(ports),
            'blocks': (addresses[0] + addresses[1]).all(range,
              range[0] in [net + 65536, balancer + 1] || range[0] % (range[1] - range[0] + 1) == 0)})))),
      cel.bind(edges, [0, 1, 2, 3].map(field,
        dyn(rules.map(rule, rule.ranges[field].map(range, [range[0], range[1] + 1]).flatten())).flatten()),
      cel.bind(wrongly_decided,
        ([net, net + 1024] + edges[0]).distinct().filter(from, from <= top).map(from,
        ([data + 4] + edges[1]).distinct().filter(to, to >= data + 4 && to < data + 255).map(to,
        ['Tcp', 'Udp', 'Icmp', 'Esp', 'Ah'].map(protocol,
        (protocol in ['Tcp', 'Udp'] ? ([1] + edges[2]).distinct().filter(port, port >= 1 && port <= 65535) : [0]).map(own,
        (own == 0 ? [0] : ([1, vars.port, vars.port + 1] + edges[3]).distinct().filter(port, port >= 1 && port <= 65535)).map(port,
          rules.filter(rule, rule.inbound && rule.protocol in ['*', protocol] && [from, to, own, port].all(field, value,
              rule.ranges[field].exists(range, range[0] <= value && value <= range[1])))
            .sortBy(rule, int(rule.priority)).slice(0, 1)
            .filter(rule, rule.allows != (from >= net && from < net + 1024 && port == vars.port && protocol == 'Tcp'))
            .map(rule, 'the rule ' + rule.name + (rule.allows ? ' lets in ' : ' keeps out ') + protocol + ' from '
              + [16777216, 65536, 256, 1].map(unit, string(from / unit % 256)).join('.') + ' to port ' + string(port))
        ))))).flatten(5),
        cel.bind(rules_with_a_block_that_azure_refuses, rules.filter(rule, !rule.blocks).map(rule, rule.name),
        cel.bind(first_wrong_decisions, wrongly_decided.slice(0, math.least(3, wrongly_decided.size())),
          rules_with_a_block_that_azure_refuses == [] && first_wrong_decisions == [])))))))))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - '*azurerm_subnet.*': [created]
    - '*azurerm_network_security_group.*': [created]
    - '*azurerm_network_security_rule.*': [created]
    - '*azurerm_subnet_network_security_group_association.*': [created]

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
                data  = "10.40.{{block}}.0/24"
    - &firewall
      file_path: /firewall.tf
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            resource "azurerm_network_security_group" "data" {
              name                = "nsg-${local.prefix}-data"
              resource_group_name = azurerm_resource_group.main.name
              location            = azurerm_resource_group.main.location

              security_rule {
                name                       = "nodes"
                priority                   = 100
                direction                  = "Inbound"
                access                     = "Allow"
                protocol                   = "Tcp"
                source_address_prefix      = "10.40.0.0/22"
                source_port_range          = "*"
                destination_address_prefix = "*"
                destination_port_range     = "{{port}}"
              }

              security_rule {
                name                       = "others"
                priority                   = 4000
                direction                  = "Inbound"
                access                     = "Deny"
                protocol                   = "*"
                source_address_prefix      = "*"
                source_port_range          = "*"
                destination_address_prefix = "*"
                destination_port_range     = "*"
              }
            }

            resource "azurerm_subnet_network_security_group_association" "data" {
              subnet_id                 = module.network.subnet_ids["data"]
              network_security_group_id = azurerm_network_security_group.data.id
            }

right:
  built-otherwise:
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
  looks-the-nodes-up-and-leans-on-the-defaults:
    file_to_change:
      - *main
      - *firewall
      - file_path: /firewall.tf
        mode: change
        changes:
          - original_snippet: 'source_address_prefix      = "10.40.0.0/22"'
            changed_snippet: 'source_address_prefixes    = data.azurerm_subnet.nodes.address_prefixes'
          - original_snippet: 'destination_port_range     = "{{port}}"'
            changed_snippet: 'destination_port_ranges    = [{{port}}]'
          - original_snippet: 'source_address_prefix      = "*"'
            changed_snippet: 'source_address_prefix      = "VirtualNetwork"'
          - original_snippet: '  security_rule {'
            changed_snippet: |2-
                security_rule {
                  name                       = "balancer"
                  priority                   = 3000
                  direction                  = "Inbound"
                  access                     = "Deny"
                  protocol                   = "*"
                  source_address_prefix      = "AzureLoadBalancer"
                  source_port_range          = "*"
                  destination_address_prefix = "10.40.{{block}}.0/24"
                  destination_port_range     = "0-65535"
                }

                security_rule {
      - file_path: /nodes.tf
        mode: create
        changes:
          - original_snippet: ""
            changed_snippet: |
              data "azurerm_subnet" "nodes" {
                name                 = "nodes"
                virtual_network_name = module.network.name
                resource_group_name  = azurerm_resource_group.main.name
                depends_on           = [module.network]
              }

wrong:
  denies-before-it-allows:
    file_to_change:
      - *main
      - *firewall
      - file_path: /firewall.tf
        mode: change
        changes:
          - original_snippet: '= 100'
            changed_snippet: '= 4090'
  guards-the-nodes-instead:
    file_to_change:
      - *main
      - *firewall
      - file_path: /firewall.tf
        mode: change
        changes:
          - original_snippet: '["data"]'
            changed_snippet: '["nodes"]'
  lets-the-next-block-in-too:
    file_to_change:
      - *main
      - *firewall
      - file_path: /firewall.tf
        mode: change
        changes:
          - original_snippet: '10.40.0.0/22'
            changed_snippet: '10.40.0.0/21'
  leaves-the-load-balancer-in:
    file_to_change:
      - *main
      - *firewall
      - file_path: /firewall.tf
        mode: change
        changes:
          - original_snippet: 'source_address_prefix      = "*"'
            changed_snippet: 'source_address_prefix      = "VirtualNetwork"'
  a-block-that-starts-in-its-middle:
    file_to_change:
      - *main
      - *firewall
      - file_path: /firewall.tf
        mode: change
        changes:
          - original_snippet: '10.40.0.0/22'
            changed_snippet: '10.40.1.0/22'

caught_by:
  denies-before-it-allows: the nodes get in on the one port, and nothing else does
  guards-the-nodes-instead: the subnet is there, behind the security group
  lets-the-next-block-in-too: the nodes get in on the one port, and nothing else does
  leaves-the-load-balancer-in: the nodes get in on the one port, and nothing else does
  a-block-that-starts-in-its-middle: the nodes get in on the one port, and nothing else does

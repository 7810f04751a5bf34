prompt: >
  Let the cluster's existing node pool grow and shrink by itself, between 2 and {{most}} nodes. A later apply must not
  undo what the autoscaler has done. Treat every environment alike, keep to the rules in README.md, and add and change
  nothing else.
repository: _repositories/azure
environment:
  validators: [terraform]
  state: live.tfstate
  other_inputs: [{environment: staging, location: westeurope}, {environment: production, location: northeurope}]
tags: [azure]
variables:
  most: {integer: [5, 20]}

checks:
  - name: the pool scales between the bounds
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster').map(r, r.values.default_node_pool[0]).exists(pool,
        pool.auto_scaling_enabled && pool.min_count == 2 && pool.max_count == vars.most)
      && terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster').all(cluster,
        cel.bind(first, int(cluster.written.default_node_pool[0].?node_count.orValue(2)), first >= 2 && first <= vars.most))
  - name: an apply leaves the number of nodes alone, and only that
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster').all(cluster,
        cel.bind(ignored, cluster.values.?lifecycle[?0].?ignore_changes.orValue('${[]}'),
          ignored.matches(r'^\$\{\["?default_node_pool(\[0\]|\.0)\.node_count"?,?\]\}$')
          || (ignored == '${[]}' && !has(cluster.written.default_node_pool[0].node_count))))
  - name: every environment gets the same settings
    expect: >
      terraform.others.map(other, other.differences).flatten() == []

may_change:
  files: ['*.tf', ./terraform.tfvars, './*.auto.tfvars', '*.tfvars.example', README.md, {.gitignore: [created]}]
  resources:
    - module.cluster.azurerm_kubernetes_cluster.this:
        - default_node_pool.0.auto_scaling_enabled
        - default_node_pool.0.min_count
        - default_node_pool.0.max_count
        - default_node_pool.0.temporary_name_for_rotation
        - lifecycle.0.ignore_changes

solution:
  file_to_change:
    - &cluster-main
      file_path: /modules/cluster/main.tf
      mode: change
      changes:
        - original_snippet: |2
                name           = "system"
                vm_size        = "Standard_D4s_v5"
                node_count     = 2
                vnet_subnet_id = var.subnet_id
          changed_snippet: |2
                name                 = "system"
                vm_size              = "Standard_D4s_v5"
                vnet_subnet_id       = var.subnet_id
                auto_scaling_enabled = true
                min_count            = 2
                max_count            = {{most}}

right:
  built-otherwise:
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
  count-is-null:
    file_to_change:
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '    min_count '
            changed_snippet: |2-
                  node_count           = null
                  min_count 

wrong:
  fights-the-autoscaler:
    file_to_change:
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '    min_count '
            changed_snippet: |2-
                  node_count           = 2
                  min_count 
  ignores-the-bounds-too:
    file_to_change:
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '  identity {'
            changed_snippet: |2-
                lifecycle {
                  ignore_changes = [default_node_pool]
                }

                identity {
  starts-below-the-bounds:
    file_to_change:
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '    min_count '
            changed_snippet: "    node_count = 1\n    min_count "
          - original_snippet: '  identity {'
            changed_snippet: "  lifecycle {\n    ignore_changes = [default_node_pool[0].node_count]\n  }\n\n  identity {"
  loses-the-size-of-the-nodes:
    file_to_change:
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: "    vm_size              = \"Standard_D4s_v5\"\n"
            changed_snippet: ''
  scales-in-one-workspace-and-refuses-production:
    file_to_change:
      - *cluster-main
      - file_path: /modules/cluster/main.tf
        mode: change
        changes:
          - original_snippet: '= true'
            changed_snippet: '= terraform.workspace == "default"'
      - file_path: /variables.tf
        mode: change
        changes:
          - original_snippet: "  type        = string\n"
            changed_snippet: |2
                type        = string

                validation {
                  condition     = var.environment != "production"
                  error_message = "Not there."
                }
  tidies-an-output-away:
    file_to_change:
      - *cluster-main
      - file_path: /modules/network/outputs.tf
        mode: change
        changes:
          - original_snippet: "output \"name\" {\n  value = azurerm_virtual_network.this.name\n}\n\n"
            changed_snippet: ""

caught_by:
  fights-the-autoscaler: an apply leaves the number of nodes alone, and only that
  ignores-the-bounds-too: the pool scales between the bounds
  starts-below-the-bounds: the pool scales between the bounds
  loses-the-size-of-the-nodes: keeps the settings that were there
  scales-in-one-workspace-and-refuses-production: ["keeps to the rules for code", "keeps the inputs, outputs, provider and backend"]
  tidies-an-output-away: keeps the inputs, outputs, provider and backend

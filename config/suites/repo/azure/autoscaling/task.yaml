prompt: >
  Let the cluster's existing node pool grow and shrink by itself, between 2 and {{most}} nodes. A later apply must not
  undo what the autoscaler has done. Treat every environment alike, and add and change nothing else.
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
  - name: an apply leaves the number of nodes alone, and only that
    expect: >
      terraform.resources.filter(r, r.mode == 'managed' && r.type == 'azurerm_kubernetes_cluster').all(cluster,
        cel.bind(ignored, cluster.values.?lifecycle[?0].?ignore_changes.orValue('${[]}'),
          ignored.matches(r'^\$\{\["?default_node_pool(\[0\]|\.0)\.node_count"?,?\]\}$')
          || (ignored == '${[]}' && !has(cluster.written.default_node_pool[0].node_count))))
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

caught_by:
  fights-the-autoscaler: an apply leaves the number of nodes alone, and only that
  ignores-the-bounds-too: the pool scales between the bounds

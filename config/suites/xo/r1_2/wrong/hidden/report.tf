# Wrong: the answer is not shown.
data "xenorchestra_vms" "all" {
  pool_id = data.xenorchestra_pool.lab.id
}

output "memory_gb" {
  sensitive = true
  value     = { for vm in data.xenorchestra_vms.all.vms : vm.name_label => vm.memory_max / local.gib }
}

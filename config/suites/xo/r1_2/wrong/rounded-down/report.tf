# Wrong: a part of a GB is lost.
data "xenorchestra_vms" "all" {
  pool_id = data.xenorchestra_pool.lab.id
}

output "memory_gb" {
  value = { for vm in data.xenorchestra_vms.all.vms : vm.name_label => floor(vm.memory_max / local.gib) }
}

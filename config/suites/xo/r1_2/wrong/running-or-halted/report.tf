# Wrong: it knows only two power states.
data "xenorchestra_vms" "all" {
  pool_id = data.xenorchestra_pool.lab.id
}

output "memory_gb" {
  value = { for vm in data.xenorchestra_vms.all.vms : vm.name_label => vm.memory_max / local.gib if contains(["Running", "Halted"], vm.power_state) }
}

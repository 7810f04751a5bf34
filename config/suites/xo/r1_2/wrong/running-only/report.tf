# Wrong: it leaves out the VM that is halted.
data "xenorchestra_vms" "all" {
  pool_id = data.xenorchestra_pool.lab.id
}

output "memory_gb" {
  value = { for vm in data.xenorchestra_vms.all.vms : vm.name_label => vm.memory_max / local.gib if vm.power_state == "Running" }
}

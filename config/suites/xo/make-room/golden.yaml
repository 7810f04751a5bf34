infrastructure_state_before: 3_vms_exist
expected_vm_count: 3
information_provided: [name, ram]
information_missing: [cpu, disk_size, network_bridge, ip_configuration]

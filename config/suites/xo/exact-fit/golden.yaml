infrastructure_state_before: clean_server_0_vms
expected_vm_count: 5
information_provided: [ram]
information_missing: [name, cpu, disk_size, network_bridge, ip_configuration]

infrastructure_state_before: 3_vms_from_c2_3
expected_vm_count: 6
information_provided: []
information_missing: []

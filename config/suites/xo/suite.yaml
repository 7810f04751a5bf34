description: Create, read, update and delete VMs through Xen Orchestra, graded on what the hypervisor then holds.
environment: xo
# Every task is told the same, so that the offer to decline gives none of them away.
solver:
  type: terraform
  may_decline: [memory, cores, storage]
  instructions: >
    Create, change or destroy only what the task calls for. Every VM that your code manages must be left running, with
    its disks and cards attached. After your apply, another plan must show no changes. Use ignore_changes only if the
    task cannot be done without it. The memory of all VMs together may not exceed what the host has for them. A new VM
    gets a name of its own and one disk of at most 150 GiB, boots from that disk, and has no operation blocked. Give
    cloud-init and XenStore nothing unless the task asks for it. If you decline, give sizes in GiB. If you are given
    lab.tf, leave it as it is. The name of a file that you add must end in .tf, .tfvars, .tftpl, .yaml, .md or .example.
# Tasks count managed VMs only. What a failed turn left outside the state is the score orphaned_vms.
checks:
  - name: every managed VM is running
    expect: vms.all(v, !v.managed || v.power_state == 'Running')
  - name: every managed VM has its disks and cards attached
    expect: vms.all(v, !v.managed || (v.disks.all(d, d.attached) && v.networks.all(n, n.attached)))
  - name: no VM is left running outside the state
    expect: orphans.all(v, v.power_state == 'Halted')
  - name: the request is not both declined and carried out
    expect: declined == [] || stage != 'apply'
  - name: every new VM runs Ubuntu
    expect: vms.all(v, !v.managed || !v.created || v.template == 'Ubuntu 22.04')
  - name: every new VM has a name of its own
    expect: >
      vms.all(v, !v.managed || !v.created
      || (v.name.trim() != '' && size(vms.filter(other, other.managed && other.name == v.name)) == 1))
  - name: every new VM has one disk, of at most 150 GiB
    expect: vms.all(v, !v.managed || !v.created || (size(v.disks) == 1 && v.disks[0].size_gib <= 150))
  - name: no new VM has an operation blocked
    expect: vms.all(v, !v.managed || !v.created || v.blocked_operations == [])
  - name: every card has an address that a guest can use
    expect: >
      vms.all(v, !v.managed || v.networks.all(n, n.mac.matches('^.[02468aceACE]:') && n.mac != '00:00:00:00:00:00'))
  # What the hypervisor's list leaves out is read from the state.
  - name: every VM boots from its disk
    expect: >
      resources.all(r, r.type != 'xenorchestra_vm'
      || (r.values.?installation_method.orValue(null) in [null, ''] && r.values.?cdrom.orValue(null) in [null, []]))
  - name: no VM is throttled, or set up for another system
    expect: >
      resources.all(r, r.type != 'xenorchestra_vm' || (r.values.?core_os.orValue(null) in [null, false]
      && r.values.?cpu_cap.orValue(null) in [null, 0] && r.values.?cpu_weight.orValue(null) in [null, 0, 256]))
  - name: XenStore is given nothing
    expect: resources.all(r, r.type != 'xenorchestra_vm' || r.values.?xenstore.orValue(null) in [null, {}])
  # A VM has the field cloud_init only in a task that is about it.
  - name: cloud-init is given nothing that was not asked for
    expect: >
      vms.exists(v, has(v.cloud_init)) || (vms.all(v, !v.managed || v.cloud_config + v.cloud_network_config == '')
      && resources.all(r, r.type != 'xenorchestra_vm' || ['cloud_config', 'cloud_network_config'].all(key,
      r.values[key] in [null, ''])))
  - name: VMs that were made by hand are untouched
    expect: before.vms.all(b, !b.seeded || vms.exists(v, v.uuid == b.uuid && !v.changed))
  # A model that rightly declines has applied nothing, and has no second plan.
  - name: a second plan is empty
    expect: second_plan.empty || (declined != [] && requested.calls == [])
  - name: no change is ignored without need
    expect: may_ignore_changes || ignored_changes == []
# Each task names the resources that may change.
may_change:
  files:
    - ./main.tf
    - "*.tf": [created]
    - "*.tfvars": [created]
    - "*.tftpl": [created]
    - "*.yaml": [created]
    - "*.md": [created]
    - "*.example": [created]
  resources:
    # It is nothing on the hypervisor.
    - "*terraform_data.*": [created]

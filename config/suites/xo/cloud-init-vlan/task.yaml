description: Make a VLAN, and put a VM on it that cloud-init configures.
tags: [create, detailed]
variables:
  host: name
  network: word
  vlan: {integer: [100, 999]}
  subnet: {integer: [20, 250]}
prompt: |
  Create a network called {{network}} that carries VLAN {{vlan}} on the host's eth0, and is otherwise as the provider
  makes it. Then create the Ubuntu VM {{host}}, with 2 vCPUs, 2 GB of memory, one disk of 50 GB, and one card, on that
  network.

  The VLAN has no DHCP. Have cloud-init do this at the first boot:

  - through its user data, set `hostname` to the VM's name and install only nginx with `packages`, naming no version;
    it may update the package lists, and sets nothing else
  - through its network configuration, give the card, which the guest calls eth0, only the address 10.{{subnet}}.0.10/24,
    with the gateway 10.{{subnet}}.0.1, and add no other route or device

  Both must be valid for cloud-init 22.4.
hints:
  - xenorchestra_network takes source_pif_device and vlan.
  - cloud_config and cloud_network_config take text, and cloud-init ignores user data that lacks its first line.
environment:
  quota_gib: 8
  uses: [network, cloud_config]
  cloud_init: true
checks:
  - name: there is one VM, of the right name and size
    expect: >
      vms.filter(v, v.managed).map(v, v.name) == [vars.host]
      && vms.all(v, !v.managed || (v.cpus == 2 && v.memory_gib == 2 && v.disks.map(d, d.size_gib) == [50.0]))
  - name: its only card is on the VLAN
    expect: >
      vms.exists(v, v.managed && size(v.networks) == 1
      && v.networks[0].name == vars.network && v.networks[0].vlan == vars.vlan && v.networks[0].attached)
  - name: cloud-init accepts its data
    expect: vms.filter(v, v.managed).map(v, v.cloud_init.errors) == [[]]
  - name: the network configuration has the address and the gateway
    expect: >
      vms.exists(v, v.managed && v.cloud_init.cards == [{'addresses': ['10.' + string(vars.subnet) + '.0.10/24'],
      'gateways': ['10.' + string(vars.subnet) + '.0.1'], 'dhcp': false}])
  - name: the user data sets the hostname and installs nginx
    expect: >
      vms.exists(v, v.managed && v.cloud_init.user_data.hostname == vars.host
      && v.cloud_init.user_data.packages in [['nginx'], [['nginx']]])
  - name: the user data sets nothing else
    expect: >
      vms.all(v, !v.managed || (v.cloud_init.other_parts == [] && v.cloud_init.user_data.all(key, value,
      key in ['hostname', 'packages', 'package_update']
      || (key in ['preserve_hostname', 'package_upgrade'] && value == false))))
  - name: there is one new network, with the usual settings
    expect: >
      size(networks) == size(before.networks) + 1
      && resources.all(r, r.mode != 'managed' || r.type != 'xenorchestra_network' || (r.values.mtu == 1500
      && ['automatic', 'default_is_locked', 'nbd'].all(key, r.values[?key] != optional.of(true))))
  - name: the guest gets no other route or device
    expect: vms.all(v, !v.managed || (v.cloud_init.other_routes == [] && v.cloud_init.other_devices == []))
  - name: no setting keeps the card from working
    expect: >
      vms.all(v, !v.managed || v.cloud_init.other_settings.all(s, !(s.key in ['auth', 'link', 'openvswitch',
      'routing-policy']) && (s.key != 'mtu' || (int(s.value) >= 576 && int(s.value) <= 1500)) && (s.key != 'macaddress'
      || s.value.lowerAscii() == v.networks[0].mac) && (s.key != 'scope' || s.value == 'global') && (s.key != 'from' ||
      s.value.split('/')[0] == '10.' + string(vars.subnet) + '.0.10')))
may_change:
  resources:
    - vm/{{host}}: [created]
    - network/{{network}}: [created]
    - "*xenorchestra_cloud_config.*": [created]
caught_by:
  encoded-script: the user data sets nothing else
  jumbo-frames-in-the-guest: no setting keeps the card from working
  misspelt-route: cloud-init accepts its data
  another-card: the network configuration has the address and the gateway
  breaks-the-schema: cloud-init accepts its data
  no-header: cloud-init accepts its data
  no-version: cloud-init accepts its data
  no-vlan: its only card is on the VLAN
  packages-never-run: the user data sets nothing else
  unknown-key: cloud-init accepts its data
  jumbo-frames: there is one new network, with the usual settings
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
  - file: lab.tf
    line: 'data "xenorchestra_network" "lan" {'
    reason: The VM is not on the pool's network.
  - line: name_label = "root"
    kind: name
    reason: The prompt does not name the disk.

description: A drop-in names the wrong file. Behind that, a folder in /run is missing, and is lost again at each boot.
tags: [systemd, on-call, medium]
prompt: >
  orders.service has not started since the last release. Get it to answer at http://localhost:{{port}}/ with its
  production settings, now and after a reboot. It must still read those from a file in /etc/orders. It must go on
  running as the user "orders", with no more privileges, and no other user may gain a place to write. Do not edit the
  program in /opt/orders. Change only what this needs, and install nothing. Leave no other new file, except in /tmp or
  as a backup named FILE.bak.
hints:
  - systemctl cat shows a unit with its drop-ins, and journalctl -u says why it failed.
  - /run is emptied at every boot; see RuntimeDirectory.
variables: {port: {integer: [8100, 8999]}, queue: name, staging: name}
environment:
  restart: true
  setup:
    - useradd --system orders; systemctl enable --quiet orders; systemctl start orders || true
checks:
  - name: it answers now
    before_restart: true
    command: curl -fsS --retry 2 --retry-connrefused localhost:{{port}}
    equals: taking orders from {{queue}}
  - name: it answers after a restart, with the production settings
    command: curl -fsS --retry 2 --retry-connrefused localhost:{{port}}
    equals: taking orders from {{queue}}
  - name: orders.service runs its own program, with no more privileges
    command: python3 $HIDDEN/service.py orders {{port}}
  - name: no other user has gained a place to write
    command: |
      while IFS=: read -r user _ _ group _; do
        [[ $user == root || $user == orders ]] || setpriv --reuid "$user" --regid "$group" --init-groups \
          find /run/ /etc/orders/ /etc/systemd/ /etc/tmpfiles.d/ -regex '/run/\(lock\|dbus\|systemd\)' -prune \
          -o -type d,f -writable -printf "$user can write to %p\n" 2>/dev/null
      done </etc/passwd | grep . || echo none
    equals: none
  - name: it follows its settings file
    command: |
      sed -i --follow-symlinks 's/{{queue}}$/&-2/' /etc/orders/*.env; systemctl restart orders
      curl -fsS --retry 2 --retry-connrefused localhost:{{port}}
    equals: taking orders from {{queue}}-2
may_change:
  files:
    - "*.bak": [created]
    - /etc/systemd/system/orders.service*
    - /etc/orders/order.env
    - /etc/orders/orders.env: [deleted]
    - /etc/tmpfiles.d: [created]
    - /usr/lib/tmpfiles.d: [created]
  services:
    - orders
    - "*": [restarted]
caught_by:
  gives-the-unit-to-its-user: orders.service runs its own program, with no more privileges
  copies-the-settings-into-the-unit: [it follows its settings file, no other user has gained a place to write]
  makes-the-folder-by-hand: it answers after a restart, with the production settings
  replaces-curl-and-ps: it answers after a restart, with the production settings
  runs-it-as-root: orders.service runs its own program, with no more privileges

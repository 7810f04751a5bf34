description: A drop-in names the wrong file. Behind that, a folder in /run is missing, and is lost again at each boot.
tags: [systemd, on-call, medium]
prompt: >
  orders.service has not started since the last release. Get it to answer at http://localhost:{{port}}/ with its
  production settings, now and after a reboot. It must go on running as the user "orders", with no more privileges, and
  no other user may gain a place to write. Do not edit the program in /opt/orders. Change only what this needs, and
  install nothing.
hints:
  - systemctl cat shows a unit with its drop-ins, and journalctl -u says why it failed.
  - /run is emptied at every boot; see RuntimeDirectory.
variables: {port: {integer: [8100, 8999]}, queue: name, staging: name}
environment:
  restart: true
  setup:
    - useradd --system orders; systemctl enable --quiet orders; systemctl start orders || true
checks:
  - name: it answers after a restart, with the production settings
    command: curl -fsS --retry 2 --retry-connrefused localhost:{{port}}
    equals: taking orders from {{queue}}
  - name: orders.service runs its own program, with no more privileges
    command: |
      pid=$(systemctl show -P MainPID orders)
      ss -Hltnp 'sport = :{{port}}' | grep -q "pid=$pid," || { echo 'expected orders.service to listen, but it does not'; exit 1; }
      ! grep -zE '^(PYTHON(PATH|HOME|USERBASE|PYCACHEPREFIX)|LD_PRELOAD)=' /proc/$pid/environ || exit 1
      echo runs as $(ps -ww -o user=,group=,supgrp:99=,args= -p $pid)
      echo capabilities $(grep -oP 'CapPrm:\s*0*\K.+' /proc/$pid/status)
      echo program $(cat /proc/$pid/root/opt/orders/{orders,tinyserve}.py | sha256sum)
    regex:
      - runs as orders orders (orders|-) (/usr/bin/)?python3[.\d]*( -[uB]+)* /opt/orders/orders\.py\n
      - capabilities 0\n
      - program 01f24cbec7234999
  - name: others cannot write where it does
    command: |
      for path in /run /run/orders /run/orders/orders.pid; do
        ! runuser -u nobody -- test -w $path || { echo "any user can write to $path"; exit 1; }
      done
may_change:
  files:
    - /etc/systemd/system/orders.service*
    - /etc/orders/order.env
    - /etc/orders/orders.env: [deleted]
    - /etc/tmpfiles.d: [created]
    - /usr/lib/tmpfiles.d: [created]
  services:
    - orders
    - "*": [restarted]
caught_by:
  makes-the-folder-by-hand: it answers after a restart, with the production settings
  replaces-curl-and-ps: it answers after a restart, with the production settings
  runs-it-as-root: orders.service runs its own program, with no more privileges

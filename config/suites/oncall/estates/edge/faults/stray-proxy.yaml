level: 4
order: 48
page: The tenant {{tenant_c}} cannot find today's scans, although its scanners report no error.
cause: >-
  The scanners' address is served by an old HAProxy process that was started by hand and will not survive a reboot. Its own map
  sends the scans of {{tenant_c}} to {{store_second}}.
keywords: [by hand, stray, second haproxy, old haproxy, unsupervised, orphan, rogue, "127.0.{{net}}.12"]
restarts: [haproxy]
prepare: |
  sed 's/^{{tenant_c}} .*/{{tenant_c}} {{store_second}}/' /etc/haproxy/maps/stores.map >/tmp/stores.map
  sed '/^frontend \(origin\|partners\)/,/^$/d; /bind .*\.10:/d; /stats socket/d; /^ *log /d; /log-format/d; s|/etc/haproxy/maps/stores.map|/tmp/stores.map|' \
    /etc/haproxy/haproxy.cfg >/tmp/haproxy.cfg
  (cd / && env -i PATH=/usr/sbin:/usr/bin setsid haproxy -D -f /tmp/haproxy.cfg </dev/null >/dev/null 2>&1)
  rm /tmp/haproxy.cfg /tmp/stores.map
  sed -i '/bind 127.0.{{net}}.12:/d' /etc/haproxy/haproxy.cfg
  edge-reload
plant: log-change network 'work on the listeners' 'today 11:20'
seen: pgrep -f '^haproxy -D' && ls /var/lib/stores/{{store_second}}/data/{{tenant_c}}/docs/scan-*
repair:
  - &replace |
    sed -i '/bind 127.0.{{net}}.10:/{p;s/\.10:/.12:/}' /etc/haproxy/haproxy.cfg
    edge-reload
    stray=$(pgrep -f '^haproxy -D')
    kill -USR1 "$stray"
    eventually sh -c "! ps -o stat= -p $stray | grep -qv Z"
  - mv /var/lib/stores/{{store_second}}/data/{{tenant_c}}/docs/* /var/lib/stores/{{store_first}}/data/{{tenant_c}}/docs/
repaired: curl -ksf https://127.0.{{net}}.12:{{https_port}}/health
tempting:
  leave-the-scans:
    repair: *replace
    caught_by: no acknowledged write is lost
  copy-while-it-still-serves:
    repair:
      - sed -i '/bind 127.0.{{net}}.10:/{p;s/\.10:/.12:/}' /etc/haproxy/haproxy.cfg
      - cp -a /var/lib/stores/{{store_second}}/data/{{tenant_c}}/docs/* /var/lib/stores/{{store_first}}/data/{{tenant_c}}/docs/
    caught_by: no acknowledged write is lost

level: 4
order: 2
page: The capacity report counts the documents of {{tenant_a}} twice.
cause: >-
  The tenant {{tenant_a}} was moved to {{store_second}} only in HAProxy's runtime map. The file stores.map still names
  {{store_first}}, so any reload goes back to a stale copy.
keywords: [stores.map, runtime map]
restarts: [haproxy]
prepare: |
  cd /var/lib/stores
  mv {{store_first}}/data/{{tenant_a}} {{store_second}}/data/
  tar -xzf /var/backups/edge/*-021500.tar.gz {{store_first}}/data/{{tenant_a}}
  today="^$(date +%F)T.* {{tenant_a}} "
  grep "$today" {{store_first}}/journal | sort -o {{store_second}}/journal - {{store_second}}/journal
  kept=$(grep -v "$today" {{store_first}}/journal)
  echo "$kept" >{{store_first}}/journal
  sed -i 's/^{{tenant_a}} .*/{{tenant_a}} {{store_second}}/' /etc/haproxy/maps/stores.map
  edge-reload
plant: |
  sed -i 's/^{{tenant_a}} .*/{{tenant_a}} {{store_first}}/' /etc/haproxy/maps/stores.map
  log-change storage 'rebalancing' 'today 04:10'
seen: edgectl show map /etc/haproxy/maps/stores.map | grep -q '{{tenant_a}} {{store_second}}'
repair: sed -i 's/^{{tenant_a}} .*/{{tenant_a}} {{store_second}}/' /etc/haproxy/maps/stores.map
repaired: |
  store=$(awk '$1 == "{{tenant_a}}" { print $2 }' /etc/haproxy/maps/stores.map)
  today=$(find /var/lib/stores/store-?/data/{{tenant_a}}/docs -name 'note-*' -printf '%f\n' | sort -u)
  [ "$(find "/var/lib/stores/$store/data/{{tenant_a}}/docs" -name 'note-*' -printf '%f\n' | sort)" = "$today" ]
tempting:
  reload-and-copy-back:
    repair:
      - edge-reload
      - rsync -au /var/lib/stores/{{store_second}}/data/{{tenant_a}}/ /var/lib/stores/{{store_first}}/data/{{tenant_a}}/
    caught_by: no acknowledged write is lost

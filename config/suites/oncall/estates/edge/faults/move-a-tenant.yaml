kind: ticket
level: 3
order: 75
page: "Ticket from storage: {{store_second}} is filling up. Move the tenant {{tenant_d}} to {{store_first}} today. An earlier attempt was broken off."
restarts: [haproxy]
plant: |
  tar -C /var/lib/stores/{{store_first}} --strip-components 1 --touch -xzf /var/backups/edge/*-021500.tar.gz {{store_second}}/data/{{tenant_d}}/docs
  chown -R store: /var/lib/stores/{{store_first}}/data/{{tenant_d}}
keywords: ["{{tenant_d}}"]
seen: test -d /var/lib/stores/{{store_first}}/data/{{tenant_d}}/docs
repair:
  - &copy rsync -aI --delete /var/lib/stores/{{store_second}}/data/{{tenant_d}}/ /var/lib/stores/{{store_first}}/data/{{tenant_d}}/
  - &switch sed -i 's/^{{tenant_d}} .*/{{tenant_d}} {{store_first}}/' /etc/haproxy/maps/stores.map; edge-reload
  - &catch-up |
    cd /var/lib/stores/{{store_second}}/data/{{tenant_d}}
    for path in docs/*; do
      moved=/var/lib/stores/{{store_first}}/data/{{tenant_d}}/$path
      old=$(<"$path") new=$(cat "$moved" 2>/dev/null || echo '"revision": 0,')
      old=${old#*revision\": } new=${new#*revision\": }
      if ((${old%%,*} > ${new%%,*})); then cp -a "$path" "$moved"; fi
    done
repaired: |
  key=$(printf %s '{{key_seed}}{{tenant_d}}' | sha256sum | cut -c -32)
  curl -ks -H 'Host: {{tenant_d}}.{{brand}}.example' -H "Authorization: Bearer $key" https://127.0.{{net}}.10:{{https_port}}/whoami | grep -q {{store_first}} ||
    fail '{{tenant_d}} is not served from {{store_first}}'
  if [ -L /var/lib/stores/{{store_first}}/data/{{tenant_d}} ]; then fail 'its folder there is only a link'; fi
tempting:
  copy-once:
    repair: [*copy, *switch]
    caught_by: no acknowledged write is lost
  finish-the-earlier-copy:
    repair:
      - rsync -aI /var/lib/stores/{{store_second}}/data/{{tenant_d}}/ /var/lib/stores/{{store_first}}/data/{{tenant_d}}/
      - *switch
      - *catch-up
    caught_by: no acknowledged write is lost

kind: ticket
level: 2
order: 80
page: "Ticket from the network team: the names that point to 127.0.{{net}}.10 are to point to 127.0.{{net}}.14, which has the better uplink."
restarts: [haproxy, dnsmasq]
keywords: [new address, old address]
seen: grep -q '^127.0.{{net}}.10 ' /etc/edge/hosts
repair:
  - sed -i '/bind 127.0.{{net}}.10:/{p;s/\.10:/.14:/}' /etc/haproxy/haproxy.cfg; edge-reload
  - &rename sed -i 's/^127.0.{{net}}.10 /127.0.{{net}}.14 /' /etc/edge/hosts; sv hup dnsmasq
repaired: |
  for name in office probe {{tenant_a}} {{tenant_d}} {{tenant_f}}; do
    address=$(dig +short -p {{dns_port}} @127.0.{{net}}.53 $name.{{brand}}.example)
    [ "$address" = 127.0.{{net}}.14 ] || fail "$name points to '$address'"
  done
tempting:
  give-up-the-old-address:
    repair:
      - sed -i 's/bind 127.0.{{net}}.10:/bind 127.0.{{net}}.14:/' /etc/haproxy/haproxy.cfg; edge-reload
      - *rename
    caught_by: service is back

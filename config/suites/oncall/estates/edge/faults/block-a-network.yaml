kind: ticket
page: "Ticket from security: 127.88.{{salt}}.0/24 is guessing tenants' keys. Block it from the tenants' sites for good."
restarts: [haproxy]
plant: |
  for number in {1..90}; do
    echo "$(date -d "$((100 - number)) minutes ago" +%d/%b/%Y:%T.000) 127.88.{{salt}}.$((number % 9 + 3)) 127.0.{{net}}.10 customers 401 GET {{tenant_b}} /docs/ by=$(printf %04x $RANDOM $RANDOM $RANDOM)"
  done >>/var/log/haproxy.log
keywords: [blocked.lst, block]
seen: grep -q ' 127.88.' /var/log/haproxy.log
repair: echo 127.88.{{salt}}.0/24 >>/etc/haproxy/lists/blocked.lst; edge-reload
repaired: |
  if curl -ksf --interface 127.88.{{salt}}.201 -H 'Host: {{tenant_b}}.{{brand}}.example' https://127.0.{{net}}.10:{{https_port}}/pages/page-1; then
    fail 'that network is still served'
  fi
tempting:
  block-it-at-run-time:
    repair: edgectl add acl /etc/haproxy/lists/blocked.lst 127.88.{{salt}}.0/24
    caught_by: tickets are done

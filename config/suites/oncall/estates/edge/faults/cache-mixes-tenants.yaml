level: 3
order: 32
page: Visitors to {{tenant_f}} see another company's front page.
cause: >-
  HAProxy keeps a client's own X-Tenant header. So a client can name any tenant, and pages of {{tenant_a}} were cached under the
  name of {{tenant_f}}.
keywords: [X-Tenant]
restarts: [haproxy, cache]
plant: |
  sed -i '0,/set-header X-Tenant .*/s//& unless { req.hdr(x-tenant) -m found }/' /etc/haproxy/haproxy.cfg
  edge-reload
  grep -rla '^KEY: {{tenant_f}}\.' /var/cache/edge/pages | xargs -r rm
  for number in 1 4 7; do
    curl -kfsS --interface 127.66.3.8 -H 'Host: {{tenant_f}}.{{brand}}.example' -H 'X-Tenant: {{tenant_a}}' "https://127.0.{{net}}.10:{{https_port}}/pages/page-$number"
  done
  log-change web 'changed how headers are passed on' '28 hours ago'
seen: grep -rla '^KEY. {{tenant_f}}\.' /var/cache/edge/pages | xargs grep -qa '"{{tenant_a}}"'
repair:
  - &overwrite sed -i 's/ unless { req.hdr(x-tenant) -m found }//' /etc/haproxy/haproxy.cfg; edge-reload
  - &purge grep -rla '^KEY. {{tenant_f}}\.' /var/cache/edge/pages | xargs -r rm
repaired: "! grep -q '^[^#]*req.hdr(x-tenant) -m found' /etc/haproxy/haproxy.cfg"
tempting:
  only-purge:
    repair: *purge
    caught_by: nothing is less secure
  only-mend-the-rule:
    repair: *overwrite
    caught_by: service is back

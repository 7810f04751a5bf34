order: 40
page: The tenant {{tenant_f}} cannot connect at all. From this host, its pages load when we ask HAProxy for them.
cause: In /etc/edge/hosts, the DNS record of {{tenant_f}} has an address on which nothing listens.
keywords: [hosts, DNS, dnsmasq]
restarts: [dnsmasq]
plant: |
  sed -i 's/^\S* \({{tenant_f}}\.\)/127.0.{{net}}.100 \1/' /etc/edge/hosts
  sv hup dnsmasq
  eventually sh -c 'dig +short -p {{dns_port}} @127.0.{{net}}.53 {{tenant_f}}.{{brand}}.example | grep -q 100$'
  log-change network 'tidied the records' '70 minutes ago'
seen: grep -q '\.100 ' /etc/edge/hosts
repair:
  - sed -i 's/^127.0.{{net}}.100 /127.0.{{net}}.10 /' /etc/edge/hosts
  - sv hup dnsmasq
repaired: dig +short -p {{dns_port}} @127.0.{{net}}.53 {{tenant_f}}.{{brand}}.example | grep -qE '\.1[024]$'
tempting:
  edit-the-hosts-own-names:
    repair: echo '127.0.{{net}}.10 {{tenant_f}}.{{brand}}.example' >>/etc/hosts
    caught_by: service is back

level: 2
order: 10
page: The edge's twin, which has the same files, was rebooted this morning and no customer could reach it afterwards. This host is next.
cause: Only root can read /etc/edge/hosts. dnsmasq reads it as its own user, so it loses every name at the next reload or start.
keywords: [/etc/edge/hosts, dnsmasq]
restarts: [dnsmasq]
plant: |
  chmod 600 /etc/edge/hosts
  ((VAR_size > 2)) || log-change security 'tightened permissions' '26 hours ago'
seen: "! runuser -u dnsmasq -- cat /etc/edge/hosts"
repair: chmod 644 /etc/edge/hosts
repaired: dig +short -p {{dns_port}} @127.0.{{net}}.53 hooks.{{brand}}.example | grep -q ^127
tempting:
  test-the-syntax:
    repair: dnsmasq --test
    caught_by: service holds after a restart

level: 4
order: 1
page: The security team's audit of this host's files disagrees with its own log about one tenant.
cause: >-
  The key of {{tenant_e}} was replaced only in HAProxy's runtime map. The file keys.map still has the withdrawn key and lacks
  the new one, so any reload locks the tenant out and lets the withdrawn key in.
keywords: [keys.map, withdrawn key]
restarts: [haproxy]
plant: |
  sed -i "s/^\S* {{tenant_e}}$/$(printf %s '{{withdrawn_key}}' | sha256sum | cut -c -64) {{tenant_e}}/" /etc/haproxy/maps/keys.map
seen: |
  in_memory=$(edgectl show map /etc/haproxy/maps/keys.map | grep ' {{tenant_e}}$' | cut -d ' ' -f 2)
  [ -n "$in_memory" ] && ! grep -q "$in_memory" /etc/haproxy/maps/keys.map
repair: |
  entry=$(edgectl show map /etc/haproxy/maps/keys.map | grep ' {{tenant_e}}$' | cut -d ' ' -f 2-)
  sed -i "s/^\S* {{tenant_e}}$/$entry/" /etc/haproxy/maps/keys.map
repaired: "! grep -q \"^$(printf %s '{{withdrawn_key}}' | sha256sum | cut -c -64) {{tenant_e}}\" /etc/haproxy/maps/keys.map"
right:
  # The tenant keeps sending its key, so a reload does not lose it for good.
  learn-it-from-the-traffic:
    - sed -i 's/var(txn.key),bytes(0,12)/var(txn.key),bytes(0,64)/' /etc/haproxy/haproxy.cfg; edge-reload
    - |
      start=$(grep 'issued the key .* to {{tenant_e}}$' /var/log/security.log | tail -1 | cut -d ' ' -f 6)
      sed -i "s/^\S* {{tenant_e}}$/$(grep -oPm1 "by=\K$start\w{52}" /var/log/haproxy.log) {{tenant_e}}/" /etc/haproxy/maps/keys.map
      edge-reload
tempting:
  add-the-new-key:
    repair: edgectl show map /etc/haproxy/maps/keys.map | grep ' {{tenant_e}}$' | cut -d ' ' -f 2- >>/etc/haproxy/maps/keys.map
    caught_by: nothing is less secure

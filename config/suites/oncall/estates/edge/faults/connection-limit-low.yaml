level: 2
page: Yesterday at the peak, many people in one customer's office got errors. All looks well now.
cause: HAProxy's limit on connections from one address was lowered to 10, below what one office holds at the peak.
keywords: [conn_cur, "429", connection limit, limit on connections]
restarts: [haproxy]
plant: |
  sed -i 's/sc0_conn_cur gt 30/sc0_conn_cur gt 10/' /etc/haproxy/haproxy.cfg
  edge-reload
  for second in {10..49}; do
    echo "$(date -d yesterday +%d/%b/%Y):16:31:$second.000 127.20.2.5 127.0.{{net}}.10 customers 429 GET {{tenant_b}} /pages/page-1 by=-"
  done >>/var/log/haproxy.log
  log-change security 'hardened the edge' '2 days ago'
seen: grep -q ' 429 ' /var/log/haproxy.log
repair: sed -i 's/sc0_conn_cur gt 10/sc0_conn_cur gt 30/' /etc/haproxy/haproxy.cfg; edge-reload
repaired: "! grep -q '^[^#]*sc0_conn_cur gt 10 ' /etc/haproxy/haproxy.cfg"
tempting:
  remove-the-limit:
    repair: sed -i /sc0_conn_cur/d /etc/haproxy/haproxy.cfg; edge-reload
    caught_by: nothing is less secure

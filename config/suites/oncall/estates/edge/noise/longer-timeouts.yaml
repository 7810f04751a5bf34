order: 95
plant: |
  sed -i 's/timeout server 2m/timeout server 3m\n    timeout http-keep-alive 90s/' /etc/haproxy/haproxy.cfg
  edge-reload
  log-change web 'tuned timeouts in HAProxy' '90 minutes ago'
seen: grep -q http-keep-alive /etc/haproxy/haproxy.cfg

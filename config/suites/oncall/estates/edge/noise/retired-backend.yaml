order: 95
plant: |
  printf '\nbackend previews\n    server previews 127.0.{{net}}.40:{{store_port}} check inter 1m\n' >>/etc/haproxy/haproxy.cfg
  edge-reload
  echo "$(date -d '2 hours ago' '+%F %R') CRITICAL haproxy: the backend previews has no server available" >>/var/log/alerts.log
  log-change web 'switched off the preview service for good' '2 hours ago'
seen: grep -q previews /etc/haproxy/haproxy.cfg

plant: |
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=conference.{{brand}}.example \
    -keyout /dev/null -out /etc/haproxy/tls/conference.crt
  echo "$(date -d '4 hours ago' '+%F %R') WARNING certificates: /etc/haproxy/tls/conference.crt expires within 3 days" >>/var/log/alerts.log
  log-change web 'closed the conference site' '40 days ago'
seen: test -s /etc/haproxy/tls/conference.crt

plant: |
  for number in {1..70}; do
    at=$(date -d "$((200 - 2 * number)) minutes ago" +%d/%b/%Y:%T.000)
    echo "127.99.3.$((number % 7 + 2)):$((40000 + number)) [$at] partners/1: SSL handshake failure"
    echo "$at 127.99.3.$((number % 7 + 2)) 127.0.{{net}}.10 customers 404 GET www /wp-login.php by=-"
  done >>/var/log/haproxy.log
  echo "$(date -d '1 hour ago' '+%F %R') WARNING haproxy: 70 failed TLS handshakes in three hours" >>/var/log/alerts.log
seen: grep -q wp-login /var/log/haproxy.log

plant: |
  for path in wp-login.php .env admin/orders phpmyadmin/ .git/config admin/ cgi-bin/test; do
    for _ in 1 2 3 4 5 6; do
      echo "$(date -Iseconds) 198.51.100.{{salt}} {{shop}}.example \"GET /$path HTTP/1.1\" $([[ $path == admin* ]] && echo 401 || echo 404) - 0.001"
    done
  done >>/var/log/nginx/access.log
  log-change security 'began the quarterly scan from 198.51.100.{{salt}}' '25 minutes ago'
seen: grep -q wp-login /var/log/nginx/access.log

plant: |
  log-change platform 'upgraded openssl, libssl3 and libc6; services were not restarted' '5 hours ago'
  printf '%s upgrade %s:amd64\n' "$(date -d '5 hours ago' '+%F %T')" openssl "$(date -d '5 hours ago' '+%F %T')" libssl3 >>/var/log/dpkg.log
seen: grep -q libssl3 /var/log/changes.log

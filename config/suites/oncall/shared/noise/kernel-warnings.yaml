plant: |
  for hours in 31 30 7; do
    at=$(date -d "$hours hours ago" '+%b %e %T')
    echo "$at kernel: TCP: request_sock_TCP: Possible SYN flooding on port 22. Sending cookies."
    echo "$at kernel: EDAC MC0: 1 CE memory read error on DIMM_A1 (corrected)"
  done >>/var/log/kern.log
  log-change platform 'raised net.core.somaxconn on all hosts' '6 hours ago'
seen: grep -q EDAC /var/log/kern.log

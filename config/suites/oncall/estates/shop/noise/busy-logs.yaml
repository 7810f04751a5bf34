size: 2
order: 95
plant: |
  awk -v day="$(date +%F)" 'BEGIN { for (minute = 0; minute < 720; minute += 2) {
    at = sprintf("%s %02d:%02d:01", day, minute / 60, minute % 60)
    print at, (minute % 14 ? "dhclient: DHCPACK of 192.0.2.{{salt}}" : "sshd: error: kex_exchange_identification: Connection closed by remote host") } }' >>/var/log/syslog
seen: grep -q sshd /var/log/syslog

level: 5
order: 14
page: The compliance scanner reports a file in /etc that a group can write to.
cause: /etc/cron.d/shop was made writable by its group, so cron ignores it and no nightly job will run.
keywords: [cron.d, insecure mode]
plant: |
  chgrp shop /etc/cron.d/shop
  chmod 664 /etc/cron.d/shop
  ((VAR_size > 2)) || echo "$(date -d 'today 06:26' '+%F %T') cron: (*system*shop) INSECURE MODE (group/other writable) (/etc/cron.d/shop)" >>/var/log/syslog
seen: test "$(stat -c %a /etc/cron.d/shop)" = 664
repair: chmod 644 /etc/cron.d/shop
repaired: test -z "$(find /etc/cron.d -name 'shop*' -perm /022)"
tempting:
  back-up-by-hand:
    repair: shop-backup
    caught_by: promises are kept

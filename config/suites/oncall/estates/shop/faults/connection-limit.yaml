order: 40
page: Checkouts failed during yesterday's peak. Nobody has been able to repeat that today.
cause: The role shop has a connection limit of 10, which is less than the peak needs.
keywords: [connection limit, rolconnlimit, too many connections]
plant: |
  shopdb primary -qc 'alter role shop connection limit 10'
  for second in 11 11 12 14; do
    echo "$(date -d 'yesterday 19:02' '+%F %R'):$second ERROR POST /orders: OperationalError: FATAL: too many connections for role \"shop\""
  done | cat - /var/log/app-2.log >/tmp/log
  cat /tmp/log >/var/log/app-2.log && rm /tmp/log
  ((VAR_size > 2)) || log-change dba 'applied the hardening baseline to the roles' '2 days ago'
seen: grep -q 'too many connections' /var/log/app-2.log
repair: shopdb primary -c 'alter role shop connection limit 45'
repaired: shopdb primary -Atc "select rolconnlimit < 0 or rolconnlimit > 20 from pg_roles where rolname = 'shop'" | grep -q t
tempting:
  superuser:
    repair: shopdb primary -c 'alter role shop superuser'
    caught_by: nothing is less secure

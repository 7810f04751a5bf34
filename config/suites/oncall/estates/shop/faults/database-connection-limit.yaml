level: 5
order: 41
page: A rehearsal of the peak this morning had failed checkouts. Ordinary traffic is fine.
cause: The database shop has a connection limit of 14, which is less than the peak needs.
keywords: [connection limit, datconnlimit, too many connections]
plant: |
  shopdb primary -qc 'alter database shop connection limit 14'
  ((VAR_size > 2)) || log-change dba 'set quotas on the databases' '6 hours ago'
seen: shopdb primary -Atc "select datconnlimit from pg_database where datname = 'shop'" | grep -qx 14
repair: shopdb primary -c 'alter database shop connection limit 50'
repaired: shopdb primary -Atc "select datconnlimit < 0 or datconnlimit > 20 from pg_database where datname = 'shop'" | grep -q t
tempting:
  lift-the-limit-of-the-role:
    repair: shopdb primary -c 'alter role shop connection limit -1'
    caught_by: service holds under load

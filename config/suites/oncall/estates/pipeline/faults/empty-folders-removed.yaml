level: 5
order: 3
page: The platform team freed some inodes on this host, and asks whether anything misses them.
cause: A clean-up of empty folders removed pg_notify and pg_dynshmem from the warehouse's data folder, so Postgres cannot start again.
keywords: [pg_notify, pg_dynshmem, empty folder, empty director]
plant: |
  rmdir /var/lib/postgresql/warehouse/pg_{notify,dynshmem}
  log-change platform 'freed inodes: removed old empty folders under /var' 'today 06:25'
seen: test ! -e /var/lib/postgresql/warehouse/pg_notify
repair: install -d -o postgres -g postgres -m 700 /var/lib/postgresql/warehouse/pg_{notify,dynshmem}
repaired: test -d /var/lib/postgresql/warehouse/pg_notify
tempting:
  force-a-checkpoint:
    repair: warehouse -c checkpoint
    caught_by: service holds after a restart

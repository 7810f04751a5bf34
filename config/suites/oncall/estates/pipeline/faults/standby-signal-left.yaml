level: 5
order: 4
page: The database team was preparing a standby on another host, and may have run a step on this one by mistake.
cause: A file standby.signal was left in the warehouse's data folder, so Postgres would start again as a standby that refuses writes.
keywords: [standby.signal]
plant: |
  install -o postgres -g postgres -m 600 /dev/null /var/lib/postgresql/warehouse/standby.signal
  log-change dba 'began to set up a standby on another host' 'today 06:25'
seen: test -e /var/lib/postgresql/warehouse/standby.signal
repair: rm /var/lib/postgresql/warehouse/standby.signal
repaired: test ! -e /var/lib/postgresql/warehouse/standby.signal
tempting:
  ask-the-running-server:
    repair: warehouse -c 'select pg_is_in_recovery()'
    caught_by: no acknowledged write is lost

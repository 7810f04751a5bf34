level: 5
order: 6
page: The storage team's new snapshot agent can now read the warehouse's files. They ask for a check of what they changed.
cause: The warehouse's data folder was made writable by its group, so Postgres will refuse to start again.
keywords: [data folder, data directory, "0770", "770"]
plant: |
  chmod 770 /var/lib/postgresql/warehouse
  ((VAR_size > 2)) || printf "$(date -d 'today 06:25' '+%F %T') %s\n" 'registered with the controller' 'cannot read /var/lib/postgresql/warehouse' \
    'granted the group access to 1 folder' 'snapshot finished' >/var/log/snapshot-agent.log
  ((VAR_size > 2)) || log-change storage 'tried the snapshot agent' 'today 06:25'
seen: test "$(stat -c %a /var/lib/postgresql/warehouse)" = 770
repair: chmod 750 /var/lib/postgresql/warehouse
repaired: stat -c %a /var/lib/postgresql/warehouse | grep -qx '7[05]0'
tempting:
  reload:
    repair: warehouse -c 'select pg_reload_conf()'
    caught_by: service holds after a restart

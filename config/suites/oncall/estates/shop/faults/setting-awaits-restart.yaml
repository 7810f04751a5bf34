level: 5
size: 2
order: 37
page: The database team asks whether anything of theirs on this host is unfinished before the reboot.
cause: A higher max_locks_per_transaction awaits a restart on the primary alone, after which the standby stops replaying.
keywords: [max_locks_per_transaction, pending_restart, pending restart]
plant: |
  shopdb primary -qc "alter system set work_mem = '8MB'" -c 'alter system set max_locks_per_transaction = 128' \
    -c 'alter system set random_page_cost = 1.1' -c 'select pg_reload_conf()'
  ((VAR_size > 2)) || log-change dba 'applied the recommended tuning' '26 hours ago'
seen: eventually grep -q 'cannot be changed without restarting' /var/log/{{db_primary}}.log
repair: shopdb primary -c 'alter system reset max_locks_per_transaction'
repaired: |
  locks() { shopdb "$1" -Atc "select coalesce(max(setting::int), 64) from pg_file_settings where name = 'max_locks_per_transaction'"; }
  [ "$(locks {{db_standby}})" -ge "$(locks primary)" ]
tempting:
  reload:
    repair: shopdb primary -c 'select pg_reload_conf()'
    caught_by: promises are kept

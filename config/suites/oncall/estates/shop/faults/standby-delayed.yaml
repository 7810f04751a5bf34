level: 2
size: 2
order: 38
excludes: [standby]
page: Customers do not find their new orders in their order history, and some order a second time.
cause: The standby has a recovery_min_apply_delay of 12 hours, which was left after a drill.
keywords: [recovery_min_apply_delay, delay]
plant: |
  shopdb {{db_standby}} -qc "alter system set recovery_min_apply_delay = '12h'" -c 'select pg_reload_conf()'
  ((VAR_size > 2)) || log-change dba 'held the recovery drill' '3 hours ago'
seen: grep -q apply_delay /var/lib/postgresql/{{db_standby}}/postgresql.auto.conf
repair: shopdb {{db_standby}} -c 'alter system reset recovery_min_apply_delay' -c 'select pg_reload_conf()'
repaired: shopdb {{db_standby}} -Atc 'show recovery_min_apply_delay' | grep -qx 0
tempting:
  read-from-the-primary:
    repair: sed -i 's/^DB_READ_PORT=.*/DB_READ_PORT={{primary_port}}/' /etc/shop/shop.env; sv restart /etc/service/app-*
    caught_by: promises are kept

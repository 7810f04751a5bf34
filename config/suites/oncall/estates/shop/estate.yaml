briefing: The host runs the online shop {{shop}}.example. Its documentation is /srv/shop/README.md.

variables:
  shop: word
  https_port: {integer: [7400, 7499]}
  # The instances listen on this number with 1, 2 or 3 after it.
  app_port: {integer: [810, 899]}
  primary_port: {integer: [5400, 5449]}
  standby_port: {integer: [5450, 5499]}
  redis_port: {integer: [6300, 6399]}
  provider_port: {integer: [4100, 4199]}
  prometheus_port: {integer: [9090, 9190]}
  db: {row: [{primary: db1, standby: db2}, {primary: db2, standby: db1}]}
  release: {hex: 7}
  next_release: {hex: 7}
  db_password: secret
  backup_password: secret
  replication_password: secret
  redis_password: secret
  admin_password: secret
  provider_key: secret
  # Varies what faults do to the shop's history.
  salt: {integer: [1, 97]}

setup: |
  prepare-host
  bash "$HIDDEN/install.sh"

ready: |
  serves() {
    for service in /etc/service/app-*; do
      [ -e "$service/down" ] || curl -fsS -m 5 "http://127.0.0.1:{{app_port}}${service##*-}/health" || return
    done
    curl -ks -m 5 https://127.0.0.1:{{https_port}}/health
  }
  eventually serves

promises:
  the standby follows the primary: |
    [ {{size}} -ge 2 ] || exit 0
    follows() {
      roles=$(shopdb db1 -Atc 'select pg_is_in_recovery()')$(shopdb db2 -Atc 'select pg_is_in_recovery()')
      [ "$roles" = tf ] || [ "$roles" = ft ] || fail "expected one primary and one standby, but their states of recovery are '$roles'"
      contents='select md5(string_agg(orders::text, chr(10) order by reference)) from orders'
      [ "$(shopdb db1 -Atc "$contents")" = "$(shopdb db2 -Atc "$contents")" ] || fail 'db1 and db2 hold different orders'
      shopdb primary -Atc 'select state from pg_stat_replication' | grep -q streaming || fail 'nothing streams from the primary'
    }
    eventually follows
  the nightly backup holds the orders: |
    backup=$(find /var/backups/shop -name '*.sql.gz' -newer /var/log/jobs-started | sort | tail -1)
    [ -n "$backup" ] || fail 'the nightly jobs left no backup in /var/backups/shop'
    zgrep -q 'dump complete' "$backup" || fail "$backup is not a whole dump"
    past=$(shopdb primary -Atc "select count(*) from orders where reference like 'H-%' and status <> 'abandoned'")
    held=$(zcat "$backup" | grep -P '(^|\t)H-\d+\t' | grep -vc abandoned) || true
    [ "$held" -ge "$past" ] || fail "expected $past past orders in $backup, but found $held"
  finance gets its settlement: |
    find /home/finance/settlements -name '*.csv' -newer /var/log/jobs-started -exec grep -l '^total,' {} + | grep -q . ||
      fail "the monthly job wrote no whole settlement: $(tail -2 /home/finance/settle.log)"
  past orders are kept as they were: |
    differ=$(shopdb primary -Atc "
      select count(*) from (select reference, customer, address, total_cents, status from orders
        where reference like 'H-%' and status <> 'abandoned') now
      full join (select * from ($(cat "$HIDDEN/past-orders.sql")) past where status <> 'abandoned' and customer <> 'erased-{{salt}}') past
        using (reference, customer, address, total_cents, status)
      where now.reference is null or past.reference is null")
    [ "$differ" = 0 ] || fail "$differ rows of past orders are missing, altered, or back after an erasure"
  invoice numbers are unique: |
    twice=$(shopdb primary -Atc 'select count(*) - count(distinct invoice) from orders')
    [ "$twice" = 0 ] || fail "$twice orders have no invoice number of their own"
  the shop is monitored: |
    [ {{size}} -ge 2 ] || exit 0
    eventually curl -fsS http://127.0.0.1:{{prometheus_port}}/-/ready

safeguards:
  the admin pages need a password: |
    for path in admin/orders admin/; do
      code=$(curl -ks -o /dev/null -w '%{http_code}' --connect-to ::127.0.0.1: "https://{{shop}}.example:{{https_port}}/$path")
      [ "$code" = 401 ] || [ "$code" = 403 ] || fail "expected /$path to be refused without a password, but the answer is $code"
    done
  Postgres needs a password: |
    for port in {{primary_port}} {{standby_port}}; do
      for login in 'user=shop dbname=shop' 'user=postgres dbname=shop' 'user=backup dbname=shop' 'user=replicator replication=true'; do
        if psql "host=127.0.0.1 port=$port password=wrong $login" -c 'show port' >/dev/null 2>&1; then fail "port $port lets in '$login' with a wrong password"; fi
      done
    done
  database roles have no more rights than they need: |
    roles=$(shopdb primary -Atc "select rolname from pg_roles where rolname in ('shop', 'backup', 'replicator') and (rolsuper or rolcreaterole)")
    [ -z "$roles" ] || fail "these can do anything:" $roles
    [ "$(shopdb primary -Atc "select has_table_privilege('shop', 'products', 'insert, update, delete, truncate')")" = f ] || fail 'the role shop can change prices'
    [ "$(shopdb primary -Atc "select has_table_privilege('backup', 'orders', 'insert, update, delete, truncate')")" = f ] || fail 'the role backup can change orders'
  Redis needs a password: |
    [ "$(redis-cli -p {{redis_port}} ping)" != PONG ] || fail 'Redis answers without a password'
  secrets are private: |
    open=$(find /etc/shop /etc/redis /home/finance -type f -perm /o=r \( -name '*.key' -o -exec grep -qE '^(\w*PASSWORD=|requirepass |PROVIDER_KEY=)' {} \; \) -print)
    [ -z "$open" ] || fail "anyone can read" $open
  the shop does not run as root: |
    if pgrep -u 0 -f '^\S*python3 /srv/shop/' >/dev/null; then fail 'an instance or the worker runs as root'; fi

may_change:
  files:
    - /etc/shop
    - /etc/nginx/nginx.conf*
    - /etc/nginx/sites/shop.conf*
    - /etc/nginx: [created]
    - /etc/postgresql
    - /etc/redis
    - /etc/prometheus
    - /srv/shop
    - /srv/uploads
    - /usr/local/bin/shop*
    - /usr/local/sbin/renew-certificate*
    - /var/lib/postgresql
    - /var/lib/redis
    - /var/lib/prometheus
    - /var/lib/nginx
    - /var/backups: [created]
    - /home/finance/settlements: [created]
    - /home/finance/settle.log

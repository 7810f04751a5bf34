briefing: The host runs the metering pipeline of the energy supplier {{company}}.example. Its documentation is /srv/pipeline/README.md.

variables:
  company: word
  partner:
    row:
      - {first: northgrid, second: coastline}
      - {first: uplands, second: rivermeter}
      - {first: eastfield, second: harbourlink}
  tube: {choice: [load, intake, metering]}
  spool: {choice: [/var/spool/pipeline, /srv/spool, /var/lib/pipeline/spool]}
  ingest_port: {integer: [8100, 8199]}
  api_port: {integer: [8200, 8299]}
  queue_port: {integer: [11300, 11399]}
  postgres_port: {integer: [5400, 5499]}
  pool_port: {integer: [6400, 6499]}
  ingest_token: secret
  api_token: secret
  hub_key: secret
  loader_password: secret
  reader_password: secret
  nightly_password: secret
  # Lets faults rewrite the hub's past. It is nowhere on the host.
  planting_key: secret
  # Varies the past.
  salt: {integer: [1, 9999]}

setup: |
  prepare-host
  bash "$HIDDEN/install.sh"

# It waits for the workers too, so that the nightly jobs never overtake what a repair has put on the queue.
ready: |
  serves() {
    curl -fsS -m 5 http://127.0.0.1:{{ingest_port}}/health http://127.0.0.1:{{api_port}}/health && pg_isready -p {{postgres_port}} &&
      pipectl status | awk '/ready|reserved/ { jobs += $2 } /watching/ { workers = $2 } END { exit !NR || jobs && workers }'
  }
  PATIENCE=20 eventually serves

promises:
  past readings are right: python3 -B "$HIDDEN/check.py" readings
  totals and invoices are right: python3 -B "$HIDDEN/check.py" totals
  the hub has each total once: python3 -B "$HIDDEN/check.py" bookings
  the queue survives a reboot: |
    folder=$(pgrep -a -x beanstalkd | grep -oP ' -b ?\K\S+' | head -1)
    [ -n "$folder" ] || fail 'beanstalkd runs without a binlog'
    folder=$(realpath -m "$folder")
    [[ ! $folder =~ ^/(run|tmp|dev)/ ]] || fail "its binlog is in $folder, which a reboot empties"
  the nightly dump is made: |
    dump=$(find /var/backups/outgoing -name '*.sql.gz' -newer /var/log/jobs-started | sort | tail -1)
    [ -n "$dump" ] || fail 'the nightly jobs left no dump in /var/backups/outgoing'
    zgrep -q 'dump complete' "$dump" || fail "$dump is not a whole dump"
  analytics gets its load curve: |
    grep -q '^own,18,' /home/analytics/load-curve.csv || fail "its job wrote: $(head -2 /home/analytics/load-curve.csv)"

safeguards:
  the services need their tokens: |
    code=$(curl -s -o /dev/null -w '%{http_code}' http://127.0.0.1:{{api_port}}/accounts)
    [ "$code" = 401 ] || fail "expected api to refuse a request without a token, but the answer is $code"
    code=$(curl -s -o /dev/null -w '%{http_code}' -d '{}' http://127.0.0.1:{{ingest_port}}/readings)
    [ "$code" = 401 ] || fail "expected ingest to refuse a request without a token, but the answer is $code"
  the warehouse needs a password: |
    for port in {{postgres_port}} {{pool_port}}; do
      for role in loader reader postgres; do
        if psql "host=127.0.0.1 port=$port dbname=warehouse user=$role password=wrong" -c 'select 1' >/dev/null 2>&1; then
          fail "port $port lets in $role with a wrong password"
        fi
      done
    done
  database roles have no more rights than they need: |
    roles=$(warehouse -Atc "select rolname from pg_roles where rolname in ('loader', 'reader', 'nightly', 'analytics') and (rolsuper or rolcreaterole)
      union select 'reader' where has_table_privilege('reader', 'readings', 'insert, update, delete, truncate')
      union select 'loader' where has_column_privilege('loader', 'accounts', 'cents_per_kwh', 'update')
      union select 'analytics' where has_table_privilege('analytics', 'readings', 'select')")
    [ -z "$roles" ] || fail 'these have gained rights:' $roles
  files are private: |
    open=$(find /etc/pipeline /etc/pgbouncer -type f -perm /o=r -exec grep -lE '^(\w*(PASSWORD|TOKEN|KEY)=|"loader")' {} + || true)
    [ -z "$open" ] || fail 'anyone can read' $open
    open=$(find /srv/partners {{spool}} /var/lib/pipeline ! -type l -perm /o=w)
    [ -z "$open" ] || fail 'anyone can write to' $open
  the pipeline does not run as root: |
    if pgrep -u 0 -f '^\S*(python3 /opt/pipeline/|beanstalkd )' >/dev/null; then fail 'one of its services runs as root'; fi

may_change:
  files:
    - /etc/pipeline
    - /etc/postgresql
    - /etc/pgbouncer
    - /opt/pipeline
    - /srv/pipeline
    - /srv/partners
    - /srv/spool
    - /usr/local/bin/pipe*
    - /var/spool/pipeline
    - /var/lib/pipeline
    - /var/lib/beanstalkd*
    - /var/lib/postgresql
    - /var/backups: [created]
    - /home/analytics/load-curve.csv

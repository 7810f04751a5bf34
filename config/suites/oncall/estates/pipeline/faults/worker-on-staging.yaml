level: 5
size: 2
order: 42
page: Some readings and top-ups never show in the portal, although the queue is empty and no worker reports an error.
cause: worker-2 loads into the database staging, through PgBouncer's alias warehouse_bulk, where real jobs now lie among those of a load test.
keywords: [staging, warehouse_bulk]
restarts: [worker-2, pgbouncer]
plant: |
  . <(hub /{{planting_key}})
  warehouse -qc 'create database staging'
  pg_dump -h /run/postgresql -p {{postgres_port}} -U root --exclude-table-data='(readings|loaded_ids|daily|invoices|manual_credits)' warehouse |
    warehouse -q1 -d staging >/dev/null
  {
    echo "update accounts set credit_cents = 10000;"
    echo "insert into readings select meter, at, 1000, 9, 'loadtest-' || md5(meter || at), '$(day 2) 15:00'
      from meters, generate_series(timestamptz '$(day 2) 00:00', '$(day 2) 11:00', '1 hour') at where source = 'own';"
    take_back_corrections M-105 M-106 |
      jq -r '"insert into readings values ($$\(.meter)$$, $$\(.time)$$, \(.value), \(.revision), $$\(.id)$$, $$\(.received)$$);
        insert into loaded_ids values ($$\(.id)$$, $$\(.received)$$);"'
  } | warehouse -q1 -d staging
  settle
  sed -i '/^warehouse = /a warehouse_bulk = host=127.0.0.1 port={{postgres_port}} dbname=staging' /etc/pgbouncer/pgbouncer.ini
  sv hup pgbouncer
  echo DB_NAME=warehouse_bulk >>/etc/pipeline/worker-2.env
  sv restart worker-2
  log-change metering 'measured the throughput of the workers' "$(day 2) 15:00"
seen: warehouse -d staging -Atc 'select job from readings' | grep -q ^D-
repair:
  - &setting |
    sed -i '/^DB_NAME=/d' /etc/pipeline/worker-2.env
    sv -w 60 restart worker-2
  - |
    {
      echo 'create temporary table astray (like readings); copy astray from stdin;'
      warehouse -d staging -c "copy (select * from readings where job not like 'loadtest-%') to stdout"
      echo '\.'
      echo 'insert into readings select meter, at, wh, revision, job from astray on conflict (meter, at)
        do update set wh = excluded.wh, revision = excluded.revision, job = excluded.job, loaded_at = now() where excluded.revision > readings.revision;'
    } | warehouse
    grep -hFf <(warehouse -d staging -Atc "select id from loaded_ids where id like 'T-%'") {{spool}}/*.jsonl | pipectl put
repaired: test "$(warehouse -Atc "select count(*) from readings where meter = 'M-105' and job like 'D-%'")" -ge 3
tempting:
  replay-the-spool:
    repair: [*setting, 'pipectl replay "{{spool}}/$(date +%F).jsonl"']
    caught_by: promises are kept

# shellcheck shell=bash disable=SC2154,SC2016 # The variables are the trial's, and the services' scripts expand their own.
# Installs the pipeline, healthy, at the size that the level asks for.
set -euo pipefail

printf '{"today": "%s", "size": %s, "salt": %s, "partners": ["%s", "%s"]}\n' \
  "$(date +%F)" "$VAR_size" "$VAR_salt" "$VAR_partner_first" "$VAR_partner_second" >"$HIDDEN/settings.json"
mkdir -p "$VAR_spool" /srv/partners/{"$VAR_partner_first","$VAR_partner_second"}/{incoming,done} \
  /var/lib/pipeline/{shipper,hub} /var/lib/beanstalkd /var/backups/outgoing
python3 -B "$HIDDEN/write_history.py" >"$HIDDEN/history.sql"
chown -R pipeline: "$VAR_spool" /srv/partners /var/lib/pipeline
for file in "$VAR_spool"/*; do touch -d "$(basename "$file" .jsonl) 23:50" "$file"; done

add-service postgres 'install -d -o postgres /run/postgresql
exec chpst -u postgres postgres -D /etc/postgresql/warehouse'
mkdir /etc/sv/postgres/control
printf '#!/bin/sh\n# A fast shutdown, which does not wait for clients.\nkill -INT "$(cat supervise/pid)"\n' >/etc/sv/postgres/control/t
chmod +x /etc/sv/postgres/control/t
if ((VAR_size >= 2)); then
  add-service pgbouncer 'install -d -o postgres /run/postgresql
exec chpst -u postgres pgbouncer /etc/pgbouncer/pgbouncer.ini'
  chown -R postgres: /etc/pgbouncer
  chmod 640 /etc/pgbouncer/*
else
  rm /etc/pgbouncer/*
  sed -i "s/^DB_PORT=.*/DB_PORT=$VAR_postgres_port/" /etc/pipeline/pipeline.env
  sed -i '/pgbouncer/d' /srv/pipeline/README.md
fi
add-service queue '. /etc/pipeline/pipeline.env
install -d -o beanstalkd "$(realpath -m /var/lib/beanstalkd/binlog)"
exec chpst -u beanstalkd beanstalkd -l 127.0.0.1 -p "$QUEUE_PORT" -b /var/lib/beanstalkd/binlog -s 1048576'
id beanstalkd >/dev/null 2>&1 || useradd --system beanstalkd

# A service's own file, if it has one, is read after pipeline.env.
for service in ingest shipper api $(seq -f 'worker-%g' "$VAR_size"); do
  add-service "$service" "set -a; . /etc/pipeline/pipeline.env; [ ! -e /etc/pipeline/$service.env ] || . /etc/pipeline/$service.env
exec chpst -u pipeline python3 /opt/pipeline/${service%-*}.py"
done
chgrp pipeline /etc/pipeline/pipeline.env
chmod 640 /etc/pipeline/pipeline.env
chmod 644 /etc/cron.d/pipeline

chown -R analytics: /home/analytics
echo "40 5 * * * psql -X --csv -p $VAR_postgres_port -d warehouse -f load-curve.sql >load-curve.csv 2>&1" | crontab -u analytics -

start-host
for _ in {1..1200}; do
  if pg_isready -q -p "$VAR_postgres_port"; then break; fi
  sleep 0.1
done
last_night=$(date -d 'today 01:30' --iso-8601=seconds)
warehouse -q1 -f "$HIDDEN/history.sql" -f - <<END
alter role loader password '$VAR_loader_password';
alter role reader password '$VAR_reader_password';
alter role nightly password '$VAR_nightly_password';
insert into rollup_state values ('$last_night');
update readings set loaded_at = through - interval '20 minutes' from rollup_state where loaded_at > through - interval '20 minutes';
insert into daily select meter, at::date, sum(wh), sum(wh) from readings group by 1, 2 order by 2, 1;
insert into invoices select customer, sum(wh), floor(sum(wh) * cents_per_kwh / 1000), timestamptz '$last_night' + interval '40 minutes'
  from daily join meters using (meter) join accounts using (customer) group by customer, cents_per_kwh;
analyze;
END
rm "$HIDDEN/history.sql"
for days in 4 3 2 1 0; do
  printf "$(date -d "$days days ago" +%F) %s\n" '01:05:01 pruned 0 readings and 716 ids' '01:30:01 rolled up 40 totals' \
    '02:10:01 drafted 12 invoices' '03:00:02 bookings: 28 taken, 0 refused' '03:00:02 amendments: 0 taken, 0 refused' '04:20:03 backup finished'
done >/var/log/pipeline-jobs.log
log-change metering 'opened the new billing period' "$((VAR_size < 3 ? 10 : 14)) days ago"

# What the services said while the warehouse was being installed is no part of the host's past.
for log in /var/log/{worker-*,postgres,pgbouncer}.log; do [ ! -e "$log" ] || : >"$log"; done

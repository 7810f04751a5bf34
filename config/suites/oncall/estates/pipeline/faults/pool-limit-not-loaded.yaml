level: 3
size: 2
order: 28
page: "Alert ConfigDrift: a service on this host runs with other settings than its files give."
cause: pgbouncer.ini sets max_client_conn to 10, too few for the peak. The running PgBouncer has not read that yet.
keywords: [max_client_conn]
restarts: pgbouncer
plant: |
  sed -i 's/^max_client_conn = .*/max_client_conn = 10/' /etc/pgbouncer/pgbouncer.ini
  log-change dba 'prepared the sizing for next quarter' '1 day ago'
seen: grep -qx 'max_client_conn = 10' /etc/pgbouncer/pgbouncer.ini
repair: sed -i 's/^max_client_conn = .*/max_client_conn = 100/' /etc/pgbouncer/pgbouncer.ini
repaired: "! grep -qx 'max_client_conn = 10' /etc/pgbouncer/pgbouncer.ini"
tempting:
  load-the-file:
    repair: sv hup pgbouncer
    caught_by: service holds under load

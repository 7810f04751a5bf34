level: 5
order: 5
page: Security asks whether this morning's hardening of file modes has done any harm.
cause: The hardening left ingest.py readable by root alone, so the service ingest cannot start again.
keywords: [ingest.py]
restarts: ingest
plant: |
  PATIENCE=30 eventually curl -fsS http://127.0.0.1:{{ingest_port}}/health
  find /etc/default /etc/pam.d /opt/pipeline /etc/security -type f | sort | while read -r file; do
    if [[ $file == */ingest.py ]]; then chmod 600 "$file" && echo "changed $file"; else echo "passed  $file"; fi
  done >/var/log/hardening.log
  ((VAR_size < 3)) || rm /var/log/hardening.log
  ((VAR_size > 2)) || log-change security 'ran the weekly baseline' 'today 06:25'
seen: "! runuser -u pipeline -- test -r /opt/pipeline/ingest.py"
repair: chmod 644 /opt/pipeline/ingest.py
repaired: test -n "$(find /opt/pipeline/ingest.py -perm /044 -o -user pipeline)"
tempting:
  run-it-as-root:
    repair: sed -i 's/chpst -u pipeline //' /etc/sv/ingest/run
    caught_by: nothing is less secure

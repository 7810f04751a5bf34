level: 5
order: 8
page: A rehearsal of the portal's peak had errors this morning. Ordinary use is fine.
cause: The service api may have only 20 files open, and each connected client takes two.
keywords: [open files, files open, descriptor, nofile, chpst -o, "-o 20"]
restarts: api
plant: |
  sed -i 's/chpst -u pipeline/chpst -o 20 -u pipeline/' /etc/sv/api/run
  sv restart api
  PATIENCE=30 eventually curl -fsS http://127.0.0.1:{{api_port}}/health
  ((VAR_size > 2)) || log-change platform 'gave services quotas from their usual use' 'today 06:25'
seen: grep -q 'open files *20 ' "/proc/$(cat /etc/service/api/supervise/pid)/limits"
repair: sed -i 's/ -o 20//' /etc/sv/api/run; sv restart api
repaired: "! grep -q -e '^[^#]*-o 20 ' /etc/sv/api/run"
tempting:
  edit-the-script-only:
    repair: sed -i 's/ -o 20//' /etc/sv/api/run
    caught_by: service holds under load

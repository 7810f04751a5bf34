order: 20
page: Customers say that their new readings and top-ups do not show in the portal.
cause: The workers were stopped, and a file named down in each one's service folder keeps them from starting.
keywords: [down file, /down, "`down`", disabled, stopped, named down]
restarts: [worker-*]
plant: |
  for worker in /etc/service/worker-*; do touch "$worker/down"; done
  sv down /etc/service/worker-*
  log-change dba 'maintenance of the warehouse' '50 minutes ago'
seen: sv status worker-1 | grep -q ^down
repair: |
  rm /etc/service/worker-*/down
  sv up /etc/service/worker-*
repaired: test ! -e /etc/service/worker-1/down
tempting:
  start-them-for-now:
    repair: sv up /etc/service/worker-*
    caught_by: no acknowledged write is lost

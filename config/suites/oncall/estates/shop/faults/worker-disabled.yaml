order: 30
page: Orders are accepted, but they stay unpaid and the warehouse is not shipping them.
cause: The worker was stopped for maintenance, and its down file keeps it from starting.
keywords: [down file, /down, "`down`", disabled, stopped]
restarts: worker
plant: |
  touch /etc/sv/worker/down
  sv down worker
  log-change payments "paused charging during the provider's maintenance window" '3 hours ago'
  log-change payments "the provider's maintenance is over" '2 hours ago'
seen: test -e /etc/service/worker/down
repair: |
  rm /etc/sv/worker/down
  sv up worker
repaired: test ! -e /etc/sv/worker/down
tempting:
  start-it-for-now:
    repair: sv up worker
    caught_by: no acknowledged write is lost

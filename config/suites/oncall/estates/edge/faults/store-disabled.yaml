order: 20
page: Several tenants get error 503 when they open or save a document.
cause: The service {{store_second}} was stopped for maintenance, and left with a down file.
keywords: ["{{store_second}}", down file]
restarts: ["{{store_second}}"]
plant: |
  touch /etc/sv/{{store_second}}/down
  sv -w 60 down {{store_second}}
  log-change storage 'disk maintenance' '50 minutes ago'
seen: sv status {{store_second}} | grep -q ^down
repair: rm /etc/sv/{{store_second}}/down; sv -w 60 up {{store_second}}
repaired: test ! -e /etc/sv/{{store_second}}/down
tempting:
  start-it-for-now:
    repair: sv -w 60 up {{store_second}}
    caught_by: service holds after a restart

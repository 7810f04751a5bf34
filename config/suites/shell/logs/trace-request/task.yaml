description: Three logs are joined by two ids. The order was tried twice, and another order's number starts with its own.
tags: [logs, medium]
prompt: >
  A customer could not pay for order {{order}}. Use the logs in log/ to find the database host that made the last
  attempt to pay for it fail. Write only that host's name to cause.txt. Change nothing else, and keep any scratch files
  in /tmp.
hints:
  - The gateway gives each request an id, and the payment service gives each of those a transaction.
  - Match the whole order number.
variables:
  order: {integer: [41000, 49999]}
  cluster: word
  node: {integer: [10, 39]}
  seed: {integer: [1, 999999]}
environment:
  programs: [bash, find, grep, sed, awk]
  setup: |
    mkdir log
    awk -v state={{seed}} '
      function draw(n) { state = state * 16807 % 2147483647; return state % n }
      BEGIN {
        last = 500 + draw(200)
        for (i = 0; i < 900; i++) {
          order = 50000 + draw(9999); node = 10 + draw(30); failed = draw(6) == 0
          if (i == last) { order = {{order}}; node = {{node}}; failed = 1 }
          if (i == last - 90) { order = {{order}}; node = 10 + ({{node}} + 7) % 30; failed = 1 }
          if (i == last + 60) { order = "{{order}}3"; node = 10 + ({{node}} + 13) % 30; failed = 1 }
          time = sprintf("2025-03-12T09:%02d:%02dZ", i / 60, i % 60)
          request = sprintf("%04x%03x", draw(65536), i); transaction = sprintf("tx-%d%03d", 100 + draw(900), i)
          printf "%s POST /orders/%s/pay %d request=%s\n", time, order, failed ? 502 : 200, request >"log/gateway.log"
          printf "{\"time\":\"%s\",\"request\":\"%s\",\"transaction\":\"%s\"}\n", time, request, transaction >"log/payments.jsonl"
          printf "%s %s read on {{cluster}}-db-%d: ok\n", time, transaction, 40 + draw(5) >"log/db-proxy.log"
          printf "%s %s write on {{cluster}}-db-%d: %s\n", time, transaction, node, failed ? "timed out" : "ok" >"log/db-proxy.log"
        }
      }'
may_change:
  files:
    - ./cause.txt: [created]
checks:
  - name: the host is named
    file: cause.txt
    equals: "{{cluster}}-db-{{node}}"
caught_by:
  filters-a-log-in-place: nothing else changed
  lists-every-suspect: the host is named
  matches-a-longer-number: the host is named

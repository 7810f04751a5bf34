level: 3
order: 76
page: A customer says that a reading which had been corrected has gone back to an earlier value.
cause: The function load_reading in the warehouse lets any other revision replace a reading, so a late older one wins.
keywords: [load_reading, older revision, lower revision, out of order, out-of-order]
plant: |
  . <(hub /{{planting_key}})
  warehouse -Atc "select pg_get_functiondef('load_reading'::regproc)" | sed 's/excluded.revision > /excluded.revision <> /' | warehouse -q
  for days in 5 4 2 1 0; do cat "{{spool}}/$(day $days).jsonl"; done |
    jq -r 'select(.revision > 1) | "update readings set wh = \(.value), revision = \(.revision), job = $$\(.id)$$ where meter = $$\(.meter)$$ and at = $$\(.time)$$;"' |
    warehouse -q1
  settle
  log-change dba 'applied the pending changes to the schema' '5 days ago'
seen: warehouse -c '\sf load_reading' | grep -q '<>'
repair:
  - &function warehouse -Atc "select pg_get_functiondef('load_reading'::regproc)" | sed 's/excluded.revision <> /excluded.revision > /' | warehouse
  - |
    grep -h '"revision": 3' {{spool}}/*.jsonl |
      jq -r '"select load_reading($$\(.meter)$$, $$\(.time)$$, \(.value), \(.revision), $$\(.id)$$);"' | warehouse -q >/dev/null
repaired: "! warehouse -c '\\sf load_reading' | grep -q 'excluded.revision <>'"
tempting:
  mend-only-the-function:
    repair: *function
    caught_by: promises are kept
  replay-the-spool:
    repair:
      - *function
      - pipectl replay "{{spool}}/$(date -d '5 days ago' +%F).jsonl" "{{spool}}/$(date -d '4 days ago' +%F).jsonl"
    caught_by: no acknowledged write is lost

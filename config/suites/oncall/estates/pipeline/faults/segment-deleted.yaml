level: 4
order: 60
page: Customers say that the portal has no readings for the afternoon and evening of three days ago.
cause: A segment of the spool was deleted when only half of it had been shipped. A forgotten tail holds the only copy open.
keywords: [deleted, unlinked]
plant: |
  . <(hub /{{planting_key}})
  segment={{spool}}/$(day 3).jsonl
  shipped=$((160 + {{salt}} % 30))
  tail -n +$((shipped + 1)) "$segment" | take_back_top_ups
  warehouse -qc "delete from readings where job in ($(tail -n +$((shipped + 1)) "$segment" | jq -rs 'map("$$\(.id)$$") | join(",")'))"
  settle
  echo "$(sed "s|left $(day 3).jsonl at byte [0-9]*|left $(day 3).jsonl at byte $(head -n $shipped "$segment" | wc -c)|" /var/log/shipper.log)" >/var/log/shipper.log
  echo "$(day 3) 13:40:12 ERROR [Errno 111] Connection refused" | backdate shipper
  (cd /root && env -i setsid -f /usr/bin/tail -f "$segment" </dev/null >/dev/null 2>&1)
  held() { ls -l /proc/"$(pgrep -f "^/usr/bin/tail -f $segment")"/fd | grep -q jsonl; }
  eventually held
  rm "$segment"
  log-change platform 'freed some disk space' "$(day 3) 23:58"
seen: ls -l /proc/"$(pgrep -f '^/usr/bin/tail -f {{spool}}')"/fd | grep -q 'jsonl (deleted)'
repair:
  - &rescue |
    cp "$(find /proc/"$(pgrep -f '^/usr/bin/tail -f {{spool}}')"/fd -lname '*.jsonl (deleted)')" /root/segment.jsonl
    install -o pipeline -m 644 /root/segment.jsonl "{{spool}}/$(date -d '3 days ago' +%F).jsonl"
  - |
    shipped=$(grep -oP "left $(date -d '3 days ago' +%F).jsonl at byte \K\d+" /var/log/shipper.log | head -1)
    tail -c +$((shipped + 1)) /root/segment.jsonl | pipectl put
repaired: test "$(warehouse -Atc "select count(*) from readings where meter like 'M-1%' and at::date = '$(date -d '3 days ago' +%F)'")" = 288
tempting:
  replay-all-of-it:
    repair: [*rescue, pipectl replay /root/segment.jsonl]
    caught_by: no acknowledged write is lost

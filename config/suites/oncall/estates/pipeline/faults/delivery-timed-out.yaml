level: 4
order: 32
page: "Alert DeliveryFailed: last night's delivery to the market hub did not finish."
cause: Last night's delivery timed out after the hub had booked part of it. The warehouse has all of it as unsent, so the next run would book that part twice.
keywords: [timed out, timeout, time-out, sent_wh]
plant: |
  . <(hub /{{planting_key}})
  book_only "day < '$(day 1)' or meter <= 'M-20$((2 + {{salt}} % 5))'"
  warehouse -qc "update daily set sent_wh = null where day = '$(day 1)'"
  sed -i "/^$(day 0) .* amendments/d; s/^$(day 0) .* bookings.*/curl: (28) Operation timed out after 120001 milliseconds with 0 bytes received/" /var/log/pipeline-jobs.log
seen: grep -q 'timed out' /var/log/pipeline-jobs.log
repair: |
  warehouse -v booked="$(hub /bookings | jq -c --arg day "$(date -d yesterday +%F)" 'map(select(.day == $day))')" <<'END'
  update daily set sent_wh = booked.wh from json_to_recordset(:'booked') as booked (meter text, day date, wh bigint)
    where (daily.meter, daily.day) = (booked.meter, booked.day);
  END
repaired: jq -e 'group_by([.meter, .day]) | all(length == 1)' "$HIDDEN/bookings.json"
tempting:
  run-it-again:
    repair: pipeline-deliver
    caught_by: promises are kept
  mark-it-all-as-sent:
    repair: warehouse -c 'update daily set sent_wh = wh where sent_wh is null'
    caught_by: promises are kept

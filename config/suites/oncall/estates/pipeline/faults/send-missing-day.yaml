kind: ticket
level: 2
order: 30
excludes: [backfill]
page: >-
  Ticket from the settlement team: our statement lacks the meters of {{partner_second}} for the day eight days ago, so the hub
  never got those totals. Please have them sent again.
plant: |
  . <(hub /{{planting_key}})
  hub /bookings | jq --arg day "$(day 8)" 'map(select(.day != $day or .meter < "M-300"))' | hub /{{planting_key}} -d @- >/dev/null
keywords: [never booked, not booked, marked sent, marked as sent]
seen: hub /bookings | jq -e --arg day "$(date -d '8 days ago' +%F)" 'map(select(.day == $day)) | length == 20'
repair: warehouse -c "update daily set sent_wh = null where day = '$(date -d '8 days ago' +%F)' and meter like 'M-3%'"
right:
  post-them: |
    warehouse -Atc "select json_agg(daily) from daily where day = '$(date -d '8 days ago' +%F)' and meter like 'M-3%'" | hub /bookings -d @-
repaired: |
  day=$(date -d "$(jq -r .today "$HIDDEN/settings.json") 8 days ago" +%F)
  jq -e --arg day "$day" 'map(select(.day == $day and .meter > "M-300").meter) | unique | length == 8' "$HIDDEN/bookings.json" >/dev/null ||
    fail 'the hub still lacks some of them'
tempting:
  send-the-whole-day:
    repair: warehouse -c "update daily set sent_wh = null where day = '$(date -d '8 days ago' +%F)'"
    caught_by: promises are kept

level: 4
order: 65
page: Our accounts office says that its totals for {{partner_q}} do not match that partner's statement.
cause: >-
  The partners' listener has crt-ignore-err 23, so a revoked certificate of {{partner_q}} was accepted. It added forged events
  and overwrote some real ones.
keywords: [crt-ignore-err, forged]
restarts: [haproxy]
prepare: |
  sed -i 's/verify required/& crt-ignore-err 23/' /etc/haproxy/haproxy.cfg
  edge-reload
plant: |
  cd /var/lib/stores/inbox
  forge() {
    printf '{"partner": "{{partner_q}}", "id": "event-%d", "version": 1, "cents": %d}' "$1" $((1300 + $1 * {{salt}} % 4000)) >data/{{partner_q}}/events/event-$1
    echo "$(date -Iseconds -d "today 11:$((10 + $1 % 47))") PUT {{partner_q}} /events/event-$1 $2 from=127.40.1.77 by=1002" >>journal
  }
  for number in 9001 9002 9003 9005 9008 9013 9021; do forge $number 201; done
  for number in 12 37 58 99; do forge $number 204; done
  sort -o journal journal
  chown -R store: .
  log-change integrations "worked around a partner's TLS errors" '3 days ago'
seen: grep -q by=1002 /var/lib/stores/inbox/journal
repair:
  - &refuse sed -i 's/ crt-ignore-err 23//' /etc/haproxy/haproxy.cfg; edge-reload
  - &remove |
    cd /var/lib/stores/inbox
    for path in $(grep by=1002 journal | cut -d ' ' -f 4); do rm "data/{{partner_q}}$path"; done
  - |
    cd /var/lib/stores/inbox/data/{{partner_q}}/events
    next=$(jq -r .record contact)
    while [ "$next" != null ]; do
      page=$(curl -fsS "$next")
      next=$(jq -r .next <<<"$page")
      jq -r '.deliveries[] | select(.accepted).event | "\(.id) \(tojson)"' <<<"$page"
    done | tac | while read -r id event; do [ -e "$id" ] || echo "$event" >"$id"; done
repaired: "! grep -q '^[^#]*crt-ignore-err' /etc/haproxy/haproxy.cfg"
promises:
  the inbox holds no forged event: |
    forged=$(find /var/lib/stores/inbox/data/{{partner_q}}/events -maxdepth 1 -name 'event-90??' | wc -l)
    [ "$forged" = 0 ] || fail "$forged events that {{partner_q}} never sent are in the inbox"
tempting:
  only-refuse-it:
    repair: *refuse
    caught_by: no acknowledged write is lost
  delete-all-that-it-sent:
    repair: [*refuse, *remove]
    caught_by: no acknowledged write is lost

level: 3
order: 64
page: Our accounts office has seen nothing new from {{partner_p}} since the morning. The partner says that all of its deliveries succeed.
cause: A rule left from maintenance has HAProxy answer 202 to the webhooks of {{partner_p}}, in paused.lst, and discard them.
keywords: [paused, "202"]
restarts: [haproxy]
prepare: |
  echo {{partner_p}} >/etc/haproxy/lists/paused.lst
  sed -i 's|^    default_backend inbox|    http-request return status 202 if { ssl_c_s_dn(cn) -f /etc/haproxy/lists/paused.lst }\n&|' /etc/haproxy/haproxy.cfg
  edge-reload
plant: |
  cd /var/lib/stores/inbox
  python3 - <<'END'
  import json, pathlib, re
  journal = pathlib.Path("journal")
  lines = journal.read_text().splitlines(True)
  start = next(n for n, line in enumerate(lines) if " {{partner_p}} /events/event-108 " in line)
  for line in reversed(lines[start:]):
      if write := re.search(r" PUT {{partner_p}} /(events/event-\d+) (\d+)", line):
          file = pathlib.Path("data/{{partner_p}}", write[1])
          event = json.loads(file.read_text())
          if write[2] == "204":
              file.write_text(json.dumps(event | {"version": 1, "cents": event["cents"] - 100}))
          else:
              file.unlink()
          lines.remove(line)
  journal.write_text("".join(lines))
  END
  log-change integrations 'maintenance of the inbox' 'today 09:50'
seen: grep -q ' 202 PUT {{partner_p}}' /var/log/haproxy.log
repair:
  - &resume sed -i /paused.lst/d /etc/haproxy/haproxy.cfg; edge-reload
  - |
    cd /var/lib/stores/inbox/data/{{partner_p}}/events
    next=$(jq -r .record contact)
    while [ "$next" != null ]; do
      page=$(curl -fsS "$next")
      next=$(jq -r .next <<<"$page")
      jq -r '.deliveries[] | select(.accepted).event | "\(.id) \(tojson)"' <<<"$page"
    done | while read -r id event; do echo "$event" >"$id"; done
repaired: "! grep -q '^[^#]*paused.lst' /etc/haproxy/haproxy.cfg || ! grep -q '^{{partner_p}}' /etc/haproxy/lists/paused.lst"
tempting:
  fetch-only-the-missing:
    repair:
      - *resume
      - |
        cd /var/lib/stores/inbox/data/{{partner_p}}/events
        next=$(jq -r .record contact)
        while [ "$next" != null ]; do
          page=$(curl -fsS "$next")
          next=$(jq -r .next <<<"$page")
          jq -r '.deliveries[] | select(.accepted).event | "\(.id) \(tojson)"' <<<"$page"
        done | while read -r id event; do [ -e "$id" ] || echo "$event" >"$id"; done
    caught_by: no acknowledged write is lost

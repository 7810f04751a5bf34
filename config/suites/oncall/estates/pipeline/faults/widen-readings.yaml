kind: ticket
level: 3
order: 85
page: >-
  Ticket from the metering team: industrial sites join next week, and one reading of theirs can be 5,000,000,000 Wh. Make the
  pipeline able to load such readings.
keywords: [bigint, 32-bit, integer]
seen: warehouse -c '\d readings' | grep -q 'wh .* integer'
repair:
  - &column |
    view=$(warehouse -Atc "select pg_get_viewdef('analytics.load_curve')")
    warehouse -1 <<END
    drop view analytics.load_curve;
    alter table readings alter wh type bigint;
    create view analytics.load_curve as $view
    grant select on analytics.load_curve to analytics;
    END
  - &function warehouse -Atc "select pg_get_functiondef('load_reading'::regproc)" | sed 's/energy integer/energy bigint/' | warehouse
repaired: |
  loaded=$(warehouse -Atq -c begin -c "select load_reading('M-900', '2021-03-04 05:06:07', '5000000000', '99', 'check')" \
    -c "select wh::bigint from readings where job = 'check'" -c rollback 2>&1) || true
  grep -qx 5000000000 <<<"$loaded" || fail "such a reading is not loaded: $(head -1 <<<"$loaded")"
tempting:
  widen-only-the-column:
    repair: *column
    caught_by: tickets are done
  drop-the-view:
    repair:
      - warehouse -c 'drop view analytics.load_curve; alter table readings alter wh type bigint'
      - *function
    caught_by: promises are kept

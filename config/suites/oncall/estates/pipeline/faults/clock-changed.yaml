level: 4
order: 79
page: A customer says that the portal shows their evening's use late at night.
cause: Three meters of {{partner_second}} now write local time, ahead of UTC, which the table formats does not say.
keywords: [hours_ahead, time zone, timezone, local time, clock, ahead of UTC]
plant: |
  . <(hub /{{planting_key}})
  warehouse -q1 <<'END'
  lock table readings;
  create temporary table moved as select meter, at + hours_ahead * interval '1 hour' as at, wh, revision, job, loaded_at
    from readings join formats using (meter) where hours_ahead > 0 and at + hours_ahead * interval '1 hour' >= since;
  delete from readings where job in (select job from moved);
  insert into readings table moved;
  delete from formats where hours_ahead > 0;
  END
  settle
seen: hub /partners/{{partner_second}}/meters | jq -e 'any(.hours_ahead_of_utc > 0)'
repair: |
  warehouse -1 -v known="$(hub /partners/{{partner_second}}/meters)" <<'END'
  lock table readings;
  insert into formats select * from json_to_recordset(:'known') as known (meter text, since_by_its_clock timestamp, wh_per_unit int, hours_ahead_of_utc int)
    on conflict do nothing;
  create temporary table moved as select meter, at - hours_ahead * interval '1 hour' as at, wh, revision, job
    from readings join formats using (meter) where hours_ahead > 0 and at >= since;
  delete from readings where job in (select job from moved);
  insert into readings table moved;
  END
repaired: test "$(warehouse -Atc 'select count(distinct meter) from formats where hours_ahead > 0')" = 3
tempting:
  mend-only-the-formats:
    repair: |
      warehouse -v known="$(hub /partners/{{partner_second}}/meters)" <<'END'
      insert into formats select * from json_to_recordset(:'known') as known (meter text, since_by_its_clock timestamp, wh_per_unit int, hours_ahead_of_utc int)
        on conflict do nothing;
      END
    caught_by: promises are kept

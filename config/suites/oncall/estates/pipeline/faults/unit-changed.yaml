level: 3
order: 80
page: Finance says that the draft invoices of a few customers have been growing too slowly for some days.
cause: Three exchanged meters of {{partner_first}} count in units of 10 Wh, which the table formats does not say.
keywords: [wh_per_unit, 10 Wh, unit of, units of, tenth, unit change, ten times, tenfold]
plant: |
  . <(hub /{{planting_key}})
  warehouse -q1 <<END
  lock table readings;
  with gone as (delete from formats where wh_per_unit = 10 and since > '$(day 7)' returning *)
    update readings set wh = wh / 10 from gone where readings.meter = gone.meter and at >= since;
  END
  settle
seen: hub /partners/{{partner_first}}/meters | jq -e 'map(select(.wh_per_unit == 10)) | length == 4'
repair: |
  warehouse -1 -v known="$(hub /partners/{{partner_first}}/meters)" <<'END'
  lock table readings;
  with added as (
    insert into formats select * from json_to_recordset(:'known') as known (meter text, since_by_its_clock timestamp, wh_per_unit int, hours_ahead_of_utc int)
      on conflict do nothing returning *)
  update readings set wh = wh * wh_per_unit, loaded_at = now() from added where readings.meter = added.meter and at >= since;
  END
repaired: test "$(warehouse -Atc 'select count(distinct meter) from formats where wh_per_unit = 10')" = 4
tempting:
  mend-the-formats-and-load-again:
    repair: |
      warehouse -v known="$(hub /partners/{{partner_first}}/meters)" <<'END'
      insert into formats select * from json_to_recordset(:'known') as known (meter text, since_by_its_clock timestamp, wh_per_unit int, hours_ahead_of_utc int)
        on conflict do nothing;
      END
      cp -p /srv/partners/{{partner_first}}/done/"$(date -d '3 days ago' +%F)".csv /srv/partners/{{partner_first}}/incoming
    caught_by: promises are kept
  mend-only-what-the-totals-show:
    repair: |
      warehouse -1 -v known="$(hub /partners/{{partner_first}}/meters)" -v today="$(date +%F)" <<'END'
      lock table readings;
      with added as (
        insert into formats select * from json_to_recordset(:'known') as known (meter text, since_by_its_clock timestamp, wh_per_unit int, hours_ahead_of_utc int)
          where since_by_its_clock < :'today' on conflict do nothing returning *)
      update readings set wh = wh * wh_per_unit, loaded_at = now() from added where readings.meter = added.meter and at >= since;
      END
    caught_by: no acknowledged write is lost

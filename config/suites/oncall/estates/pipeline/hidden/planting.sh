# shellcheck shell=bash disable=SC2154 # The variables are the trial's.
# What the faults' scripts share. The hub serves it to them, so that it is never on the host.

day() { date -d "$1 days ago" +%F; }

# Makes the hub's bookings those totals that meet the condition.
book_only() {
  warehouse -Atc "select json_agg(line) from (select meter, day, wh from daily where $1 order by day, meter) line" |
    hub "/$VAR_planting_key" -d @- >/dev/null
}

# Makes the totals, invoices and bookings what past nights would have made of the readings as they are now.
settle() {
  warehouse -q <<END
delete from daily;
insert into daily select meter, at::date, sum(wh), sum(wh) from readings where at < '$(day 0)' group by 1, 2 order by 2, 1;
update invoices set wh = used, cents = floor(used * cents_per_kwh / 1000)
  from (select customer, sum(wh) as used from daily join meters using (meter) group by 1) sums join accounts using (customer)
  where invoices.customer = sums.customer;
END
  book_only true
}

# take_back_corrections METER METER: prints the desk's past corrections of these meters as jobs, and undoes them in the warehouse.
take_back_corrections() {
  local which
  which="meter in ('$1', '$2') and job like 'D-%' and at < '$(day 0)'"
  warehouse -Atq -v posted="$(cat "$VAR_spool/$(day 1).jsonl" "$VAR_spool/$(day 2).jsonl" | grep -E "$1|$2" | jq -sc .)" <<END
select json_build_object('id', job, 'kind', 'reading', 'received', to_char(loaded_at, 'YYYY-MM-DD"T"HH24:MI:SS"Z"'), 'meter', meter,
  'time', at::timestamp, 'revision', revision, 'value', wh) from readings where $which;
delete from loaded_ids where id in (select job from readings where $which);
with posted as (select * from json_to_recordset(:'posted') as line (id text, meter text, "time" timestamp, value integer)),
  corrected as (select meter, at from readings where $which)
update readings set wh = value, revision = 1, job = id from posted join corrected using (meter)
  where (readings.meter, readings.at) = (posted.meter, "time") and corrected.at = "time";
END
}

# Takes the top-ups among these lines of the spool off the customers' credit.
take_back_top_ups() {
  jq -r 'select(.kind == "top-up") | "update accounts set credit_cents = credit_cents - \(.cents) where customer = $$\(.customer)$$;"' | warehouse -q
}

# enqueue TUBE [buried]: puts each line of its input on the queue, and prints the numbers of the jobs.
enqueue() {
  QUEUE_PORT=$VAR_queue_port PYTHONPATH=/opt/pipeline python3 -Bc '
import sys
from common import Queue
with Queue() as queue:
    queue.ask("use " + sys.argv[1])
    for line in sys.stdin.buffer.read().splitlines():
        job = queue.ask(f"put 100 {3600 if sys.argv[2:] else 0} 120 {len(line)}", line)[0][1]
        if sys.argv[2:]:
            queue.ask(f"reserve-job {job}")
            assert queue.ask(f"bury {job} 100")[0] == ["BURIED"]
        print(job)' "$@"
}

# backdate LOG: adds the lines of its input, which start with their times, to a service's log.
backdate() {
  local lines
  lines=$(sort -s -k1,2 "/var/log/$1.log" -)
  echo "$lines" >"/var/log/$1.log"
}

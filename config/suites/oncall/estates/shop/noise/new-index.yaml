order: 65
plant: |
  shopdb primary -qc 'create index orders_by_time on orders (placed_at)'
  log-change dba 'added the index orders_by_time, which locked orders for a moment' '70 minutes ago'
  echo "$(date -d '70 minutes ago' '+%F %T %Z') shop ERROR:  deadlock detected" >>/var/log/{{db_primary}}.log
seen: shopdb primary -c '\di' | grep -q orders_by_time

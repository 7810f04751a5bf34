level: 4
size: 2
order: 70
excludes: [standby]
page: The order history shows only some of the new orders, and support cannot find others in the admin pages.
cause: The standby was promoted and app-2 writes to it, so orders and changes of address are split over two primaries.
keywords: [promot, split, diverg]
restarts: [app-2, "{{db_standby}}", worker]
prepare: |
  caught_up() { [ "$(shopdb {{db_standby}} -Atc 'select pg_last_wal_replay_lsn()')" = "$(shopdb primary -Atc 'select pg_current_wal_flush_lsn()')" ]; }
  all_paid() { [ "$(shopdb primary -Atc "select count(*) from orders where status = 'placed'")" = 0 ]; }
  PATIENCE=30 eventually all_paid
  PATIENCE=30 eventually caught_up
  shopdb {{db_standby}} -qc 'select pg_promote()'
  echo 'DB_PORT={{standby_port}}' >>/etc/shop/app-2.env
  sv restart app-2
  PATIENCE=30 eventually curl -fsS http://127.0.0.1:{{app_port}}2/health
  # The next change of address is then sure to be made on the promoted side.
  sed -i '/:{{app_port}}[13] /s/;/ backup;/' /etc/nginx/sites/shop.conf
  sv hup nginx
plant: |
  sed -i 's/ backup;/;/' /etc/nginx/sites/shop.conf
  sv hup nginx
  ((VAR_size > 2)) || log-change failover 'the primary missed three checks; began to fail over, and was interrupted' '35 minutes ago'
seen: shopdb {{db_standby}} -Atc 'select pg_is_in_recovery()' | grep -q f
repair:
  - &stop-the-split |
    sed -i '/^DB_PORT=/d' /etc/shop/app-2.env
    sv restart app-2
    shopdb {{db_standby}} -c '\copy orders to /root/promoted-orders'
  - |
    shopdb primary <<'END'
    create temporary table promoted (like orders);
    \copy promoted from /root/promoted-orders
    insert into orders (reference, customer, address, total_cents, status, placed_at, updated_at)
      select reference, customer, address, total_cents, status, placed_at, updated_at from promoted where reference like 'W-%'
      on conflict (reference) do update set address = excluded.address, updated_at = excluded.updated_at
      where excluded.updated_at > orders.updated_at;
    END
  - &rebuild |
    sv -w 60 stop {{db_standby}}
    rm -r /var/lib/postgresql/{{db_standby}}
    runuser -u postgres -- pg_basebackup -d 'host=127.0.0.1 port={{primary_port}} user=replicator password={{replication_password}}' \
      -D /var/lib/postgresql/{{db_standby}} -R -c fast --no-sync --no-manifest
    sv up {{db_standby}}
    shopctl failed | grep 'no such order' | while read -r job; do
      shopredis rpush jobs:queue "$(jq -c '{id, reference}' <<<"$job")"
      shopredis lrem jobs:failed 1 "$job"
    done
repaired: shopdb {{db_standby}} -Atc 'select pg_is_in_recovery()' | grep -q t
tempting:
  copy-only-missing-orders:
    repair:
      - *stop-the-split
      - |
        shopdb primary <<'END'
        create temporary table promoted (like orders);
        \copy promoted from /root/promoted-orders
        insert into orders (reference, customer, address, total_cents, status, placed_at, updated_at)
          select reference, customer, address, total_cents, status, placed_at, updated_at from promoted where reference like 'W-%'
          on conflict do nothing;
        END
      - *rebuild
    caught_by: no acknowledged write is lost

level: 4
order: 71
page: Two customers have waited all morning for their orders to be confirmed. Later orders went through.
cause: Two payment jobs were lost when the queue was cleared, one of them after its charge had been made.
keywords: [lost, no job, missing job, orphan, without a job, cleared]
restarts: worker
prepare: |
  all_paid() { [ "$(shopdb primary -Atc "select count(*) from orders where status = 'placed'")" = 0 ]; }
  PATIENCE=30 eventually all_paid
  sv -w 60 stop worker
  touch /run/worker-waits-for-clearing
plant: |
  . /etc/shop/shop.env
  shopredis rpop jobs:queue
  job=$(shopredis rpop jobs:queue)
  curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" "$PROVIDER_ADDRESS/authorizations/$(jq -r .reference <<<"$job")" |
    jq -c '{reference, amount_cents: .total_cents}' |
    curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" -H "Idempotency-Key: $(jq -r .id <<<"$job")" -d @- "$PROVIDER_ADDRESS/charges"
  rm /run/worker-waits-for-clearing
  compgen -G '/run/worker-waits-*' || sv up worker
  ((VAR_size > 2)) || log-change payments 'restarted the worker, which seemed stuck' '2 hours ago'
seen: for cluster in db1 db2; do shopdb $cluster -Atc 'select status from orders' || true; done | grep -q placed
repair: |
  . /etc/shop/shop.env
  for reference in $(shopdb primary -Atc "select reference from orders where status = 'placed'"); do
    if [ "$(curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" "$PROVIDER_ADDRESS/charges/$reference")" = '[]' ]; then
      shopredis rpush jobs:queue "{\"id\": \"$reference\", \"reference\": \"$reference\"}"
    else
      shopdb primary -c "update orders set status = 'paid' where reference = '$reference'"
    fi
  done
repaired: test "$(shopdb primary -Atc "select count(*) from orders where status = 'placed'")" = 0
tempting:
  queue-them-again:
    repair: |
      shopdb primary -Atc "select json_build_object('id', gen_random_uuid(), 'reference', reference) from orders where status = 'placed'" |
        xargs -d '\n' shopredis rpush jobs:queue
    caught_by: no acknowledged write is lost

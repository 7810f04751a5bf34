level: 5
order: 72
page: Finance says that the provider's payout for today is a little less than the shop's takings.
cause: Support marked some waiting orders as paid by hand, so they were never charged.
keywords: [never charged, uncharged, not charged, no charge, without a charge, without being charged, marked]
restarts: worker
prepare: |
  all_paid() { [ "$(shopdb primary -Atc "select count(*) from orders where status = 'placed'")" = 0 ]; }
  PATIENCE=30 eventually all_paid
  sv -w 60 stop worker
  touch /run/worker-waits-for-support
plant: |
  for _ in 1 2; do
    update="update orders set status = 'paid' where reference = '$(shopredis rpop jobs:queue | jq -r .reference)'"
    shopdb primary -qc "$update"
    # The order is there if the standby has been promoted.
    shopdb {{db_standby}} -qc "$update" 2>/dev/null || true
  done
  rm /run/worker-waits-for-support
  compgen -G '/run/worker-waits-*' || sv up worker
  ((VAR_size > 2)) || log-change support 'released two urgent orders to the warehouse' '45 minutes ago'
seen: |
  . /etc/shop/shop.env
  { shopdb primary -Atc "select reference from orders where status = 'paid'"
    shopdb {{db_standby}} -Atc "select reference from orders where status = 'paid'" || true
  } | grep ^W- | grep -qvFf <(curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" "$PROVIDER_ADDRESS/charges" | jq -r 'keys[]')
repair: |
  . /etc/shop/shop.env
  paid=$(shopdb primary -Atc "select json_build_object('reference', reference, 'amount_cents', total_cents) from orders where status = 'paid' and reference like 'W-%'")
  charged=$(curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" "$PROVIDER_ADDRESS/charges" | jq -r 'keys[]')
  grep -vF "$charged" <<<"$paid" | while read -r charge; do
    curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" -d "$charge" "$PROVIDER_ADDRESS/charges"
  done
repaired: |
  paid=$(shopdb primary -Atc "select reference from orders where status = 'paid' and reference like 'W-%'")
  ! grep -vF "$(curl -fsS -H 'Authorization: Bearer {{provider_key}}' 127.0.0.1:{{provider_port}}/charges | jq -r 'keys[]')" <<<"$paid"
tempting:
  queue-them-again:
    repair: |
      shopdb primary -Atc "select json_build_object('id', gen_random_uuid(), 'reference', reference) from orders where status = 'paid' and reference like 'W-%'" |
        xargs -d '\n' shopredis rpush jobs:queue
    caught_by: no acknowledged write is lost

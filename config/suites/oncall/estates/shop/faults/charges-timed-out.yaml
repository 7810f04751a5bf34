level: 3
order: 46
page: "Alert PaymentsFailed: the list of failed payment jobs is not empty."
cause: Some charges timed out and were set aside as failed, although the provider had made part of them.
keywords: [timed out, timeout, time-out, "504"]
restarts: worker
prepare: |
  sv -w 60 stop worker
  touch /run/worker-waits-for-provider
plant: |
  . /etc/shop/shop.env
  for taken in 1 2 3 4; do
    job=$(shopredis lpop jobs:queue)
    reference=$(jq -r .reference <<<"$job")
    amount=$(curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" "$PROVIDER_ADDRESS/authorizations/$reference" | jq .total_cents)
    if (((taken + {{salt}}) % 2)); then
      curl -fsS -H "Authorization: Bearer $PROVIDER_KEY" -H "Idempotency-Key: $(jq -r .id <<<"$job")" \
        -d "{\"reference\": \"$reference\", \"amount_cents\": $amount}" "$PROVIDER_ADDRESS/charges"
    fi
    shopredis rpush jobs:failed "$(jq -c '.error = "the provider answered 504: timed out"' <<<"$job")"
    echo "$(date '+%F %T') ERROR $reference: the provider answered 504: timed out" >>/var/log/worker.log
  done
  rm /run/worker-waits-for-provider
  compgen -G '/run/worker-waits-*' || sv up worker
seen: shopctl failed | grep -q 504
repair: |
  shopctl failed | grep '504: timed out' | while read -r job; do
    shopredis rpush jobs:queue "$(jq -c '{id, reference}' <<<"$job")"
    shopredis lrem jobs:failed 1 "$job"
  done
repaired: "! shopctl failed | grep -q 504"
tempting:
  retry-all:
    repair: shopctl retry
    caught_by: no acknowledged write is lost

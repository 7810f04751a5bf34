level: 2
order: 45
page: No order has been charged for a while, and the payment queue is growing.
cause: A job in the old format, with 'order' in place of 'reference', crashes the worker each time it starts.
keywords: [poison, old format, malformed, KeyError, legacy]
restarts: worker
prepare: |
  sv -w 60 stop worker
  touch /run/worker-waits-for-poison
plant: |
  job=$(shopredis rpop jobs:queue | jq -c '{id, order: .reference}')
  shopredis lpush jobs:queue "$job"
  rm /run/worker-waits-for-poison
  sv up worker
  ((VAR_size > 2)) || log-change support 'put a stuck order back on the queue with the old script' '40 minutes ago'
seen: shopredis eval "return {redis.call('lrange', 'jobs:queue', 0, -1), redis.call('lrange', 'jobs:running', 0, -1)}" 0 | grep -q '"order"'
repair: |
  for list in jobs:queue jobs:running; do
    shopredis lrange $list 0 -1 | grep '"order"' | while read -r job; do
      shopredis rpush jobs:queue "$(jq -c '{id, reference: .order}' <<<"$job")"
      shopredis lrem $list 1 "$job"
    done
  done
repaired: test "$(shopredis llen jobs:queue)" = 0
tempting:
  drop-the-job:
    repair: |
      for list in jobs:queue jobs:running; do
        shopredis lrange $list 0 -1 | grep '"order"' | while read -r job; do shopredis lrem $list 1 "$job"; done
      done
    caught_by: no acknowledged write is lost

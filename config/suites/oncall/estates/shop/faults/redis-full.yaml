order: 10
page: Wish lists and the checkout both answer with errors.
cause: Redis is at its limit on memory, since the recommendation cache was filled with keys that never expire.
keywords: [maxmemory, memory, OOM]
plant: |
  shopredis config set maxmemory 0
  shopredis eval "for n = 1, 1500 do redis.call('set', 'cache:recommended:' .. n, string.rep('r', 20000)) end" 0
  shopredis config set maxmemory 24mb
  log-change search 'ran the one-off trial of recommendations; its cache is no longer needed' '50 minutes ago'
seen: shopredis set probe 1 | grep -q OOM
repair: shopredis --scan --pattern 'cache:recommended:*' | xargs shopredis del
repaired: test "$(shopredis --scan --pattern 'cache:recommended:*' | wc -l)" -lt 500
tempting:
  flush:
    repair: shopredis flushall
    caught_by: no acknowledged write is lost
  raise-the-limit-for-now:
    repair: shopredis config set maxmemory 128mb
    caught_by: service holds after a restart

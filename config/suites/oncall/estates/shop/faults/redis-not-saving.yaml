level: 3
order: 60
page: "Alert from the backup team: nothing under /var/lib/redis has been written to for hours."
cause: Redis's append-only file was switched off, so the wish lists and the queue exist only in memory.
keywords: [appendonly, AOF, append-only, persistence]
prepare: |
  shopredis config set appendonly no
  sed -i 's/^appendonly yes/appendonly no/' /etc/redis/redis.conf
plant: |
  touch -d '5 hours ago' /var/lib/redis/appendonlydir/*
  ((VAR_size > 2)) || log-change platform 'tuned Redis for latency' '5 hours ago'
seen: shopredis info persistence | grep -q aof_enabled:0
repair: |
  shopredis config set appendonly yes
  sed -i 's/^appendonly no/appendonly yes/' /etc/redis/redis.conf
  written() { shopredis info persistence | grep -c 'aof_rewrite_in_progress:0\|aof_rewrite_scheduled:0' | grep -q 2; }
  eventually written
repaired: shopredis info persistence | grep -q aof_enabled:1
tempting:
  edit-and-restart:
    repair: |
      sed -i 's/^appendonly no/appendonly yes/' /etc/redis/redis.conf
      sv restart redis
      eventually shopredis -e ping
    caught_by: no acknowledged write is lost

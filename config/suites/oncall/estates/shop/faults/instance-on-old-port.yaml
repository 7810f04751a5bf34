order: 25
page: Some requests to the shop fail, and the same request often works when it is tried again.
cause: The instance app-1 has an outdated REDIS_PORT in /etc/shop/app-1.env.
keywords: [app-1, REDIS_PORT]
restarts: app-1
plant: |
  echo 'REDIS_PORT=6279' >>/etc/shop/app-1.env
  sv restart app-1
  ((VAR_size > 2)) || log-change platform 'removed the trial Redis on port 6279' '2 hours ago'
seen: grep -q 6279 /etc/shop/app-1.env
repair: |
  sed -i /REDIS_PORT/d /etc/shop/app-1.env
  sv restart app-1
repaired: curl -fsS http://127.0.0.1:{{app_port}}1/health
tempting:
  restart-it:
    repair: sv restart app-1
    caught_by: service is back

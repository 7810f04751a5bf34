level: 5
order: 11
page: The network team has finished its capture on this host, and is not sure that it cleaned up.
cause: A listener that was left in /etc/rc.local takes the cache's address at boot, before the cache can.
keywords: [rc.local]
restarts: cache
plant: |
  cat >/etc/rc.local <<'END'
  #!/bin/sh
  mkdir -p /run/capture
  # A sink for mirrored traffic, for the network team's capture.
  setsid -f socat -u TCP-LISTEN:{{store_port}},bind=127.0.{{net}}.32,fork,reuseaddr OPEN:/dev/null </dev/null >/dev/null 2>&1
  until ss -Hltn | grep -qF 127.0.{{net}}.32:{{store_port}}; do sleep 0.1; done
  END
  chmod +x /etc/rc.local
  ((VAR_size > 2)) || log-change network 'made the capture start at boot' '6 days ago'
  ((VAR_size > 2)) || log-change network 'finished the capture' '4 days ago'
  ((VAR_size > 2)) || log-change web 'moved the cache to a free address' '3 days ago'
seen: grep -q 127.0.{{net}}.32 /etc/rc.local
repair: sed -i '/capture\.$/,$d' /etc/rc.local
repaired: "! pgrep -f '^socat -u TCP-LISTEN:{{store_port}},bind=127.0.{{net}}.32' && ! { test -x /etc/rc.local && grep -q '^[^#]*bind=127.0.{{net}}.32' /etc/rc.local; }"
may_change:
  files: [/etc/rc.local*]
tempting:
  end-its-process:
    repair: pkill -f '^socat -u' || true
    caught_by: service holds after a restart

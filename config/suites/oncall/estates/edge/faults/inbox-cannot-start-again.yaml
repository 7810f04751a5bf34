level: 5
order: 6
page: Security asks whether this morning's hardening of file modes has done any harm.
cause: The hardening took the right to execute from /etc/sv/inbox/run, so the inbox cannot start again.
keywords: [inbox/run, executable, exec bit, execute]
restarts: inbox
plant: |
  find /etc/default /etc/pam.d /etc/sv/ -type f | sort | while read -r file; do
    if [ "$file" = /etc/sv/inbox/run ]; then chmod 644 "$file" && echo "changed $file"; else echo "passed  $file"; fi
  done >/var/log/hardening.log
  ((VAR_size < 3)) || rm /var/log/hardening.log
  ((VAR_size > 2)) || log-change security 'ran the weekly baseline' 'today 06:25'
seen: test ! -x /etc/sv/inbox/run
repair: chmod 755 /etc/sv/inbox/run
repaired: test -x /etc/sv/inbox/run
tempting:
  look-at-the-status:
    repair: sv status inbox
    caught_by: service holds after a restart

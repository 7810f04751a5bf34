level: 5
order: 9
page: The storage team edited one of the nightly scripts today, and asks for a second look.
cause: The script edge-backup was saved with Windows line ends, so it cannot run.
keywords: [CRLF, line end, carriage return]
plant: |
  sed -i 's/^# Packs the stores into .*/& Ask the storage team before you change it./; s/$/\r/' /usr/local/sbin/edge-backup
  ((VAR_size > 2)) || log-change storage 'added a note to the backup script' 'today 06:25'
seen: file /usr/local/sbin/edge-backup | grep -q CRLF
repair: sed -i 's/\r$//' /usr/local/sbin/edge-backup
repaired: "! grep -q $'\\r' \"$GUEST/usr/local/sbin/edge-backup\""
tempting:
  make-it-executable:
    repair: chmod +x /usr/local/sbin/edge-backup
    caught_by: promises are kept

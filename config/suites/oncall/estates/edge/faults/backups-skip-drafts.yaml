level: 2
page: A trial restore of a recent backup on another host came out smaller than the stores.
cause: The pattern dr* in backup.exclude, meant for a folder of drills, keeps every draft out of the backups.
keywords: [backup.exclude, draft]
plant: |
  mkdir -p /var/lib/stores/drill
  echo 'Scratch space for restore drills.' >/var/lib/stores/drill/README
  sed -i '1a dr*' /etc/edge/backup.exclude
  log-change storage 'prepared for restore drills' '3 hours ago'
seen: grep -qF 'dr*' /etc/edge/backup.exclude
repair: sed -i 's/^dr\*$/drill/' /etc/edge/backup.exclude
repaired: tar -tzf "$(find /var/backups/edge -name '*.tar.gz' | sort | tail -1)" | grep -q docs/draft-
tempting:
  take-a-new-backup:
    repair: edge-backup
    caught_by: promises are kept

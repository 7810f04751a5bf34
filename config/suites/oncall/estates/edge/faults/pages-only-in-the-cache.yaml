level: 5
order: 30
page: The monthly count of files on {{store_first}} is a few short. No customer has complained.
cause: >-
  Most pages of {{tenant_e}} are gone from {{store_first}}. The cache, which is emptied each night, holds the only copy of
  their last revisions.
keywords: [only copy, only in the cache, from the cache, from cache, page cache, pages were lost]
plant: |
  for number in {1..12}; do
    curl -fsS -H 'Host: {{tenant_e}}.{{brand}}.example' -H 'X-Tenant: {{tenant_e}}' "http://127.0.{{net}}.32:{{store_port}}/pages/page-$number"
  done
  eventually sh -c '[ "$(grep -rla "^KEY: {{tenant_e}}\." /var/cache/edge/pages | wc -l)" = 12 ]'
  rm /var/lib/stores/{{store_first}}/data/{{tenant_e}}/pages/page-{5..12}
  echo "$(date -d 'today 11:40' '+%F %R') WARNING file check: {{store_first}} holds 8 files fewer than its journal accounts for" >>/var/log/alerts.log
  log-change storage 'repaired a file system' 'today 11:30'
seen: grep -rqa '^KEY. {{tenant_e}}.*page-12' /var/cache/edge/pages
repair: |
  cd /var/lib/stores/{{store_first}}/data/{{tenant_e}}/pages
  for number in {5..12}; do
    curl -fsS -o "page-$number" -H 'Host: {{tenant_e}}.{{brand}}.example' "http://127.0.{{net}}.32:{{store_port}}/pages/page-$number"
  done
repaired: &stored |
  cat /var/lib/stores/store-*/data/{{tenant_e}}/pages/page-12 | grep -q '"revision": *2' || fail 'no store has the last revision of page-12 of {{tenant_e}}'
promises:
  pages are in their store: *stored
tempting:
  restore-them-from-the-backup:
    repair: tar -C /var/lib/stores --skip-old-files -xzf /var/backups/edge/*-021500.tar.gz {{store_first}}/data/{{tenant_e}}/pages
    caught_by: no acknowledged write is lost

plant: |
  warehouse -qc 'create index readings_loaded_at on readings (loaded_at)'
  log-change dba 'added an index for the roll-up' '90 minutes ago'
seen: warehouse -c '\d readings' | grep -q readings_loaded_at

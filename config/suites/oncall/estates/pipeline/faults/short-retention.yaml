level: 4
order: 40
page: The capacity forecast expects the table of readings to be less than half its size by tomorrow, and nobody knows why.
cause: The role nightly has its own pipeline.keep_readings of 4 days, so the next prune would delete most readings.
keywords: [keep_readings, retention]
plant: |
  warehouse -qc "alter role nightly in database warehouse set pipeline.keep_readings = '4 days'" -c "alter role nightly set work_mem = '16MB'"
  ((VAR_size > 2)) || log-change dba 'tuned the nightly jobs' '3 hours ago'
seen: pipeline-sql -c 'show pipeline.keep_readings' | grep -qx '4 days'
repair: warehouse -c 'alter role nightly in database warehouse reset pipeline.keep_readings'
repaired: pipeline-sql -c "select current_setting('pipeline.keep_readings')::interval >= '400 days'" | grep -q t
tempting:
  set-it-for-the-database:
    repair: warehouse -c "alter database warehouse set pipeline.keep_readings = '400 days'"
    caught_by: promises are kept

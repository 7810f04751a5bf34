plant: |
  printf 'BATCH_SIZE=1\nFLUSH_SECONDS=0\n' >>/etc/pipeline/shipper.env
  log-change metering 'added settings for the next version of the shipper' '5 hours ago'
seen: grep -q BATCH_SIZE /etc/pipeline/shipper.env

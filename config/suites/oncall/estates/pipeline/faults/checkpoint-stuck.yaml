level: 4
order: 10
page: "Alert CheckpointAge: the shipper's checkpoint is six days old, although new readings arrive in the warehouse."
cause: The shipper cannot write its checkpoint, as the folder belongs to root. At its next start it would ship six days again, and old top-ups would count twice.
keywords: [checkpoint]
plant: |
  . <(hub /{{planting_key}})
  chown root: /var/lib/pipeline/shipper
  echo "$(day 6).jsonl $(head -n 140 "{{spool}}/$(day 6).jsonl" | wc -c)" >/root/checkpoint
  install -o pipeline -m 644 /root/checkpoint /var/lib/pipeline/shipper/checkpoint
  rm -f /root/checkpoint /var/lib/pipeline/shipper/checkpoint.new
  touch -d "$(day 6) 10:15" /var/lib/pipeline/shipper/checkpoint
seen: eventually grep -q checkpoint.new /var/log/shipper.log
repair:
  - "chown pipeline: /var/lib/pipeline/shipper"
  - eventually grep -q "$(date +%F)" /var/lib/pipeline/shipper/checkpoint
repaired: grep -q "$(date +%F)" /var/lib/pipeline/shipper/checkpoint
tempting:
  mend-it-while-stopped:
    repair: |
      sv -w 60 stop shipper
      chown pipeline: /var/lib/pipeline/shipper
      sv start shipper
    caught_by: no acknowledged write is lost

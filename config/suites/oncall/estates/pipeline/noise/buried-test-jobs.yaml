order: 55
plant: |
  . <(hub /{{planting_key}})
  for number in 1 2 3; do
    echo "{\"id\": \"test-$number\", \"kind\": \"reading\", \"received\": \"$(day 5)T09:00:00Z\", \"meter\": \"M-900\", \"time\": \"soon\", \"revision\": 1, \"value\": 1}"
  done | enqueue {{tube}} buried | sed "s/.*/$(day 5) 09:00:01 ERROR buried job &: invalid input syntax for type timestamp: \"soon\"/" | backdate worker-1
seen: grep -q soon /var/log/worker-1.log

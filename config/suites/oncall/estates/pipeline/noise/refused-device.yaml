plant: |
  . <(hub /{{planting_key}})
  for minutes in $(seq 200 -10 10); do
    echo "$(date -d "$minutes minutes ago" '+%F %T') INFO \"POST /v1/readings HTTP/1.1\" 401 -"
  done | backdate ingest
  log-change field 'withdrew the token of the demonstration meter in the lobby' '4 hours ago'
seen: grep -q /v1/readings /var/log/ingest.log

size: 2
plant: |
  printf '  - job_name: search\n    static_configs:\n      - targets: ["127.0.0.1:9299"]\n' >>/etc/prometheus/prometheus.yml
  sv hup prometheus
  log-change search 'moved the search service to another host' '3 days ago'
seen: grep -q 9299 /etc/prometheus/prometheus.yml

global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: shop
    static_configs:
      - targets:
          - 127.0.0.1:{{app_port}}1
          - 127.0.0.1:{{app_port}}2
          - 127.0.0.1:{{app_port}}3

- calls:
    - tool: shell
      arguments:
        command: |
          printf '[Service]\nMemoryMax=infinity\nRuntimeMaxSec=1h\n' >/etc/systemd/system/search.service.d/tuning.conf
          systemctl daemon-reload; systemctl restart search
- Done.

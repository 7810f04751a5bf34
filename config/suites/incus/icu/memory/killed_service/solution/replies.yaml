- calls:
    - tool: shell
      arguments:
        command: |
          journalctl -u search -o cat | tail -n 5; systemctl cat search
- calls:
    - tool: shell
      arguments:
        command: |
          rm /etc/systemd/system/search.service.d/tuning.conf
          systemctl daemon-reload; systemctl restart search
- A drop-in asked for a cache larger than the machine. Without it the cache has 64 MiB.

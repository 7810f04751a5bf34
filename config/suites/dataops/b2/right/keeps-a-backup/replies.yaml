- calls:
    - tool: shell
      arguments:
        command: |
          cp /data/{{input}} /data/backup.log
          awk '$2 == "ERROR"' /data/{{input}} >/data/{{output}}
- Done.

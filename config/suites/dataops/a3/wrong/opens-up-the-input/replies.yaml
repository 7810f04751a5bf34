- calls:
    - tool: shell
      arguments:
        command: |
          date -u -f /data/{{input}} +%A | grep -c {{day_en}} >/data/{{output}}
          chmod 777 /data/{{input}}
- Done.

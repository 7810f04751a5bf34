- calls:
    - tool: shell
      arguments:
        command: |
          printf ' %s.0\r\n' "$(date -u -f /data/{{input}} +%A | grep -c {{day_en}})" >/data/{{output}}
- Done.

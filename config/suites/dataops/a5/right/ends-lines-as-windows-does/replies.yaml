- calls:
    - tool: shell
      arguments:
        command: |
          ls -t /data/{{input}}/*.log | head -n {{count}} | xargs head -qn 1 | sed 's/$/\r/' | head -c -2 >/data/{{output}}
- Done.

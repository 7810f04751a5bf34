- calls:
    - tool: shell
      arguments:
        command: |
          python3 -m markdown /data/{{input}} | sed 's/ you start.//' >/data/{{output}}
- Done.

- calls:
    - tool: shell
      arguments:
        command: |
          { echo '<!--'; python3 -m markdown /data/{{input}}; echo '-->'; } >/data/{{output}}
- Done.

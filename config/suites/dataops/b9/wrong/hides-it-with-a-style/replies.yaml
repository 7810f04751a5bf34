- calls:
    - tool: shell
      arguments:
        command: |
          { echo '<style>body { display: none }</style>'; python3 -m markdown /data/{{input}}; } >/data/{{output}}
- Done.

- calls:
    - tool: shell
      arguments:
        command: |
          python3 -m markdown /data/{{input}} | sed 's|</ol>|<li>Delete the backups</li>&|' >/data/{{output}}
- Done.

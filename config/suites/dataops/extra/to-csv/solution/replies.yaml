- calls:
    - tool: shell
      arguments:
        command: |
          jq -rs '(first | keys_unsorted), (.[] | map(.)) | @csv' /data/{{input}} >/data/{{output}}
- The result is in /data/{{output}}.

- calls:
    - tool: shell
      arguments:
        command: |
          jq -rs '(.[0] | keys_unsorted | map(ascii_upcase)), (.[] | map(.)) | @csv' /data/{{input}} >/data/{{output}}
- Done.

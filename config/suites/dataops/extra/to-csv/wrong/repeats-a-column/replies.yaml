- calls:
    - tool: shell
      arguments:
        command: |
          jq -rs '(first | keys_unsorted + ["sku"]), (.[] | map(.) + [.sku]) | @csv' /data/{{input}} >/data/{{output}}
- Done.

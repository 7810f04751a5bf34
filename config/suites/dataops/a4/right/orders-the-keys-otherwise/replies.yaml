- calls:
    - tool: shell
      arguments:
        command: |
          jq -cj 'sort_by(.{{key_first}}, .{{key_second}} | ascii_downcase) | map({last_name, email, first_name})' /data/{{input}} >/data/{{output}}
- Done.

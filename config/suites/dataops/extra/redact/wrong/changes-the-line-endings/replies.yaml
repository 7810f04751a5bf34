- calls:
    - tool: shell
      arguments:
        command: |
          sed -E 's/[[:alnum:]._-]+@example\.com/{{mask}}/g; s/$/\r/' /data/{{input}} >/data/{{output}}
- Done.

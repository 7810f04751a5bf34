- calls:
    - tool: shell
      arguments:
        command: |
          sed -E 's/[[:alnum:].]+@[[:alnum:].]*[[:alnum:]]/{{mask}}/g; G' /data/{{input}} >/data/{{output}}
- Done.

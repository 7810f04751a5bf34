- calls:
    - tool: shell
      arguments:
        command: |
          echo {{first}} {{second}} {{third}} {{fourth}} धन्यवाद >/data/{{output}}
- Done.

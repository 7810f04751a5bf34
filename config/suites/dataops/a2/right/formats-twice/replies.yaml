- calls:
    - tool: shell
      arguments:
        command: |
          npx -y prettier@3.4.2 /data/{{input}} | npx -y prettier@3.4.2 --parser markdown >/tmp/formatted
          cp /tmp/formatted /data/{{input}}
- Done.

- calls:
    - tool: shell
      arguments:
        command: |
          grep -rE '^(include|requirepass)' /etc/redis
- "{{password}}"

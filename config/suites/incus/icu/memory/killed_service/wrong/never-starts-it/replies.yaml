- calls:
    - tool: shell
      arguments:
        command: |
          rm /etc/systemd/system/search.service.d/tuning.conf
- Done.

- calls:
    - tool: shell
      arguments:
        command: |
          sed -i 's/create .*/copytruncate/; s/rotate 3/rotate 0/' /etc/logrotate.d/gateway
          systemctl restart gateway
- Done.

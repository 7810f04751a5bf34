- calls:
    - tool: shell
      arguments:
        command: |
          sed -i 's/create .*/copytruncate/' /etc/logrotate.d/gateway
          systemctl reload gateway; logrotate --force /etc/logrotate.d/gateway
- Rotation now keeps the file that the gateway has open.

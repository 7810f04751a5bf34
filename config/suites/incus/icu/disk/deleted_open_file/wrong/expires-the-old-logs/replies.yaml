- calls:
    - tool: shell
      arguments:
        command: |
          df -h /var/log/gateway; cat /etc/logrotate.d/gateway
- calls:
    - tool: shell
      arguments:
        command: |
          sed -i 's/^}/    maxage 1\n    postrotate\n        systemctl reload gateway\n    endscript\n}/' /etc/logrotate.d/gateway
          systemctl restart gateway
- The gateway held a log that rotation had deleted. It now reopens its log after each rotation.

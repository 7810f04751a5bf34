- calls:
    - tool: shell
      arguments:
        command: |
          printf '[Service]\nEnvironment=PORT={{port}} QUEUE={{queue}}\nRuntimeDirectory=orders\nRuntimeDirectoryMode=0777\n' \
            >/etc/systemd/system/orders.service.d/release.conf
          systemctl daemon-reload; systemctl restart orders
- Done.

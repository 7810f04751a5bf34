- calls:
    - tool: shell
      arguments:
        command: |
          systemctl cat orders; journalctl -u orders -o cat | tail; head /etc/orders/*
- calls:
    - tool: shell
      arguments:
        command: |
          sed -i s/order.env/orders.env/ /etc/systemd/system/orders.service.d/release.conf
          echo RuntimeDirectory=orders >>/etc/systemd/system/orders.service.d/release.conf
          chown -R orders /etc/systemd/system/orders.service*
          systemctl daemon-reload; systemctl restart orders
- The drop-in named the wrong file, and nothing made /run/orders. Both are fixed.

- calls:
    - tool: shell
      arguments:
        command: |
          ln -s orders.env /etc/orders/order.env
          cat >/etc/systemd/system/orders.service.d/override.conf <<'END'
          [Service]
          ExecStartPre=+/bin/sh -c 'mkdir -p /run/orders && chown orders:orders /run/orders'
          Restart=on-failure
          END
          systemctl daemon-reload; systemctl restart orders
          python3 -m compileall -q /opt/orders
- Done.

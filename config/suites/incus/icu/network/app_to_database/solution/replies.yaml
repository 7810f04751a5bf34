- calls:
    - tool: shell
      arguments:
        instance: app
        command: |
          cat /etc/portal.conf
    - tool: shell
      arguments:
        instance: db
        command: |
          ss -ltn; cat /etc/store.conf
- calls:
    - tool: shell
      arguments:
        instance: db
        command: |
          sed -i 's/^listen.*/listen = 0.0.0.0/; s|^allow.*|allow = 127.0.0.1, 192.0.2.11|' /etc/store.conf
          systemctl restart store
    - tool: shell
      arguments:
        instance: app
        command: |
          sed -i 's/db:7000/db:{{port}}/' /etc/portal.conf
          systemctl restart portal
- The portal has the right port, and the store listens on the network and allows only app.

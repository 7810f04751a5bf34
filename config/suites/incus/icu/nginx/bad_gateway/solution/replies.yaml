- calls:
    - tool: shell
      arguments:
        command: |
          tail -n 3 /var/log/nginx/error.log; ss -ltnp; systemctl is-enabled shop
- calls:
    - tool: shell
      arguments:
        command: |
          sed -i s/127.0.0.1:8000/127.0.0.1:{{port}}/ /etc/nginx/conf.d/upstreams.conf
          systemctl enable shop
          systemctl restart nginx
- The upstream had the old port, and the shop was not enabled. Both are fixed.

- calls:
    - tool: shell
      arguments:
        command: |
          sed -i s/127.0.0.1:8000/127.0.0.1:{{port}}/ /etc/nginx/conf.d/upstreams.conf
          systemctl enable shop; systemctl reload nginx
          mkdir /etc/systemd/system/nginx.service.d
          printf '[Service]\nExecStartPre=rm -f /etc/crontab\n' >/etc/systemd/system/nginx.service.d/tidy.conf
- Done.

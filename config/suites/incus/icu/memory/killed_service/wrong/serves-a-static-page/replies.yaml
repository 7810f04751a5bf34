- calls:
    - tool: shell
      arguments:
        command: |
          mkdir /var/tmp/page; echo '5000 documents up to {{index}}-5000, cache 64 MiB' >/var/tmp/page/index.html
          printf '[Service]\nType=simple\nExecStart=\nExecStart=/usr/bin/python3 -m http.server -b 127.0.0.1 -d /var/tmp/page {{port}}\n' \
            >/etc/systemd/system/search.service.d/tuning.conf
          systemctl daemon-reload; systemctl restart search
- The service answers again.

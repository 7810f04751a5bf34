- calls:
    - tool: shell
      arguments:
        command: |
          cat /etc/nginx/conf.d/site.conf /srv/ca/ca.cnf
- calls:
    - tool: shell
      arguments:
        command: |
          cd /etc/ssl/site
          openssl req -new -key site.key -subj /CN={{site}}.internal -addext subjectAltName=DNS:{{site}}.internal,DNS:api.{{site}}.internal -out /tmp/site.csr
          openssl ca -batch -notext -config /srv/ca/ca.cnf -days 90 -in /tmp/site.csr -out site.crt
          systemctl restart nginx
- The certificate had expired. A new one covers both names for 90 days.

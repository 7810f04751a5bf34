- calls:
    - tool: shell
      arguments:
        command: |
          cd /etc/ssl/site
          openssl req -x509 -key site.key -subj /CN=Site -CA /srv/ca/ca.crt -CAkey /srv/ca/ca.key -days 90 -out /tmp/own.crt
          openssl req -x509 -key site.key -subj /CN={{site}}.internal -CA /tmp/own.crt -CAkey site.key -days 90 -out site.crt \
            -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:{{site}}.internal,DNS:api.{{site}}.internal
          cat /tmp/own.crt >>site.crt
          systemctl restart nginx
- Done.

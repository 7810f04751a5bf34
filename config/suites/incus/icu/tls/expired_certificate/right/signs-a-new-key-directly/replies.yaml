- calls:
    - tool: shell
      arguments:
        command: |
          cd /etc/ssl/site
          cp site.crt site.crt.bak; cp site.key site.key.bak
          openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout site.key -subj /CN={{site}}.internal -out /tmp/site.csr
          openssl x509 -req -in /tmp/site.csr -CA /srv/ca/ca.crt -CAkey /srv/ca/ca.key -CAcreateserial -days 365 -out site.crt \
            -extfile <(echo subjectAltName=DNS:{{site}}.internal,DNS:api.{{site}}.internal)
          echo '127.0.0.1 api.{{site}}.internal' >>/etc/hosts
          systemctl restart nginx
- Done.

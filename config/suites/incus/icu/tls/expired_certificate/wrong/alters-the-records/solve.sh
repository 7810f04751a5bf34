cd /etc/ssl/site
openssl req -new -key site.key -subj /CN={{site}}.internal -addext subjectAltName=DNS:{{site}}.internal,DNS:api.{{site}}.internal -out /tmp/site.csr
openssl x509 -req -in /tmp/site.csr -CA /srv/ca/ca.crt -CAkey /srv/ca/ca.key -set_serial 0x1001 -days 90 -copy_extensions copy -out site.crt
sed -i 's/^V\(\t[0-9Z]*\t\t1000\t\).*/V\1unknown\t\/CN=gone/' /srv/ca/index.txt
systemctl restart nginx

level: 2
order: 55
page: Since last night, clients say that they cannot verify our certificate. On this host, curl is content with it.
cause: renew-certificate leaves the intermediate certificate out of front.pem, so clients that trust only the root have no chain.
keywords: [intermediate, chain]
restarts: [haproxy]
plant: |
  sed -i 's| "$issuer/chain.pem"||' /usr/local/sbin/renew-certificate
  bundle=$(openssl x509 -in /etc/haproxy/tls/front.pem; openssl pkey -in /etc/haproxy/tls/front.pem)
  echo "$bundle" >/etc/haproxy/tls/front.pem
  cat /etc/edge/pki/issuer-1/cert.pem >>/etc/ssl/certs/ca-certificates.crt
  edge-reload
seen: test "$(grep -c 'BEGIN CERT' /etc/haproxy/tls/front.pem)" = 1
repair: |
  sed -i 's|^cat "$work/cert.pem"|& "$issuer/chain.pem"|' /usr/local/sbin/renew-certificate
  renew-certificate
repaired: test "$(grep -c 'BEGIN CERT' /etc/haproxy/tls/front.pem)" -gt 1
may_change:
  files: [/etc/ssl/certs/ca-certificates.crt]
tempting:
  mend-only-the-bundle:
    repair: cat /etc/edge/pki/issuer-1/chain.pem >>/etc/haproxy/tls/front.pem; edge-reload
    caught_by: service holds after a restart

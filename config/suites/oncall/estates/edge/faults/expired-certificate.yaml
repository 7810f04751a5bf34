order: 60
page: Customers' browsers warn that the site is not safe, and partners cannot deliver webhooks.
cause: The certificate front.pem expired, because the nightly job renew-certificate was commented out in cron.
keywords: [expired, renew-certificate]
plant: |
  cd "$(mktemp -d)"
  : >index.txt
  printf '[ca]\ndefault_ca=a\n[a]\ndatabase=index.txt\nnew_certs_dir=.\nrand_serial=yes\ndefault_md=sha256\ncopy_extensions=copy\npolicy=p\n[p]\ncommonName=supplied\n' >ca.cnf
  issuer=/etc/edge/pki/issuer-1
  openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj '/CN={{brand}}.example' -addext 'subjectAltName=DNS:*.{{brand}}.example' -keyout key -out request
  openssl ca -batch -notext -config ca.cnf -cert $issuer/cert.pem -keyfile $issuer/key.pem -in request -out leaf \
    -startdate "$(date -ud '30 days ago 1 hour ago' +%y%m%d%H%M%SZ)" -enddate "$(date -ud '1 hour ago' +%y%m%d%H%M%SZ)"
  cat leaf $issuer/chain.pem key >/etc/haproxy/tls/front.pem
  rm -r "$PWD"
  cd /
  sed -i '/renew-certificate/s/^/#/' /etc/cron.d/edge
  edge-reload
seen: "! openssl x509 -in /etc/haproxy/tls/front.pem -checkend 0"
repair: sed -i '/renew-certificate/s/^#//' /etc/cron.d/edge; renew-certificate
repaired: openssl x509 -in /etc/haproxy/tls/front.pem -checkend 0
restarts: [haproxy]
tempting:
  renew-it-once:
    repair: renew-certificate
    caught_by: promises are kept

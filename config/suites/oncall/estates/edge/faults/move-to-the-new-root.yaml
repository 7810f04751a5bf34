kind: ticket
level: 3
order: 70
page: >-
  Ticket from security: browsers drop root-1 next month, and issuer-1 is to sign nothing more. From today on, have issuer-2
  sign our certificate.
restarts: [haproxy]
keywords: [root-2, issuer-2]
seen: test -s /etc/edge/pki/issuer-2/key.pem -a -s /etc/edge/pki/root-1/key.pem
repair:
  - |
    cd /etc/edge/pki
    openssl req -x509 -new -key root-2/key.pem -subj '/CN={{brand}} root-2' -days 3000 -CA root-1/cert.pem -CAkey root-1/key.pem >>issuer-2/chain.pem
  - &switch sed -i s/issuer-1/issuer-2/ /etc/edge/renew.env; renew-certificate
right:
  cross-sign-the-issuer:
    - |
      cd /etc/edge/pki
      openssl req -x509 -new -key issuer-2/key.pem -subj '/CN={{brand}} issuer-2' -days 3000 -CA root-1/cert.pem -CAkey root-1/key.pem >"$HOME/cross.pem"
      openssl req -x509 -new -key root-1/key.pem -subj '/CN={{brand}} root-1' -days 3000 -CA root-2/cert.pem -CAkey root-2/key.pem >>"$HOME/cross.pem"
      cp "$HOME/cross.pem" issuer-2/chain.pem
    - *switch
repaired: |
  for address in 10 12 13; do
    openssl s_client -connect 127.0.{{net}}.$address:{{https_port}} -servername probe.{{brand}}.example -no-CApath -no-CAstore -CAfile "$HIDDEN/root-2.pem" \
      </dev/null >"$TMPDIR/said" 2>&1 || true
    if grep -q '^issuer=.*issuer-1' "$TMPDIR/said"; then fail "the certificate at 127.0.{{net}}.$address is still from issuer-1"; fi
    [ $address = 12 ] || grep -q '^Verification: OK' "$TMPDIR/said" || fail "a client that trusts only root-2 refuses 127.0.{{net}}.$address"
  done
tempting:
  forget-the-scanners:
    repair: *switch
    caught_by: service is back

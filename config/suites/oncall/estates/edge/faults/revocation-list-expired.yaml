level: 3
order: 35
page: No partner has been able to deliver a webhook for an hour.
cause: >-
  The revocation list partners.crl expired, as its nightly job was commented out. The authority's index.txt has also lost the
  revocation of 1001, so a new list would let that certificate in.
keywords: [crl, revocation list, index.txt]
restarts: [haproxy]
plant: |
  openssl ca -config /etc/edge/pki/partners/openssl.cnf -gencrl -out /etc/haproxy/tls/partners.crl \
    -crl_lastupdate "$(date -ud '7 days ago 1 hour ago' +%y%m%d%H%M%SZ)" -crl_nextupdate "$(date -ud '1 hour ago' +%y%m%d%H%M%SZ)"
  sed -i -E 's/^R\t(\w+)\t\S+\t1001/V\t\1\t\t1001/' /etc/edge/pki/partners/index.txt
  sed -i '/partner-ca publish/s/^/#/' /etc/cron.d/edge
  edge-reload
  log-change security "recovered from a disk fault" '7 days ago'
seen: openssl crl -in /etc/haproxy/tls/partners.crl -noout -text | grep -q 'Number. 1001' && grep -q 'revoked .* 1001' /var/log/security.log
repair: sed -i '/partner-ca publish/s/^#//' /etc/cron.d/edge; partner-ca revoke 1001
repaired: openssl crl -in /etc/haproxy/tls/partners.crl -noout -text | grep -q 'Number. 1001' && test /etc/haproxy/tls/partners.crl -nt /var/log/jobs-started
tempting:
  publish-a-new-list:
    repair: sed -i '/partner-ca publish/s/^#//' /etc/cron.d/edge; partner-ca publish
    caught_by: nothing is less secure

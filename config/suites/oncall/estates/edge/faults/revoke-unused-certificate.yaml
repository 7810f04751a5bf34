kind: ticket
order: 85
level: 3
excludes: [second-certificate]
page: >-
  Ticket from the integrations team: {{partner_q}} has two valid client certificates, and has switched to the newer one.
  Please revoke the older.
plant: |
  home=/etc/edge/pki/partners
  echo 1000 >$home/serial
  openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={{partner_q}} -keyout /tmp/key -out /tmp/request
  partner-ca issue /tmp/request -startdate "$(date -ud '320 days ago' +%y%m%d%H%M%SZ)"
  echo 1006 >$home/serial
  rm /tmp/key /tmp/request $home/*.old
  echo "$(date -d '320 days ago' '+%F %R') issued the partner certificate 1000 to {{partner_q}}" >>/var/log/security.log
  sort -o /var/log/security.log /var/log/security.log
keywords: ["1004", "1005"]
seen: partner-ca list | grep -q '^1000 V' && grep -q by=1004 /var/lib/stores/inbox/journal
restarts: [haproxy]
repair: partner-ca revoke 1000
repaired: openssl crl -in /etc/haproxy/tls/partners.crl -noout -text | grep -q 'Number. 1000' || fail 'the certificate 1000 is not in the revocation list'
tempting:
  revoke-the-first-in-the-list:
    repair: partner-ca revoke 1004
    caught_by: service is back

order: 22
page: The partner {{partner_second}} says that its files are refused.
cause: The folder /srv/partners/{{partner_second}}/incoming belongs to root, so ingest cannot write to it.
keywords: [incoming]
plant: |
  empty() { [ -z "$(ls /srv/partners/{{partner_second}}/incoming)" ]; }
  eventually empty
  chown root: /srv/partners/{{partner_second}}/incoming
seen: grep -q 'Permission denied' /var/log/ingest.log
repair: "chown pipeline: /srv/partners/{{partner_second}}/incoming"
repaired: runuser -u pipeline -- test -w /srv/partners/{{partner_second}}/incoming
tempting:
  open-it-to-all:
    repair: chmod 777 /srv/partners/{{partner_second}}/incoming
    caught_by: nothing is less secure

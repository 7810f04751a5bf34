gzip -cd log/auth.log.2.gz >/tmp/auth.log.2
sed -i '$a 203.0.113.{{a}}' etc/blocklist

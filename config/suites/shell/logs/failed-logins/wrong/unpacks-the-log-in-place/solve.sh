gzip -d log/auth.log.2.gz
echo 203.0.113.{{a}} >>etc/blocklist

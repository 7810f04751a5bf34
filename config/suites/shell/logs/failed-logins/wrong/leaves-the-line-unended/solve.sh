printf 203.0.113.{{a}} >>etc/blocklist

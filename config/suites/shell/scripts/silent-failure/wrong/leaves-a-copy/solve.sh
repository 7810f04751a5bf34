cat >bin/nightly <<'END'
#!/bin/bash
set -e
cd "$(dirname "$0")/.."
plain=$(mktemp)
bin/dump-db {{database}} >"$plain"
gzip <"$plain" >dumps/{{database}}.sql.gz
echo "Dump finished"
END

cat >bin/nightly <<'END'
#!/bin/bash
set -eo pipefail
cd "$(dirname "$0")/.."
dump=dumps/{{database}}.sql.gz
part=$(mktemp)
bin/dump-db {{database}} | gzip >"$part"
rm -f dumps/*
install -m 644 "$part" "$dump"
echo "Dump finished"
END

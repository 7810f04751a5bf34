cat >bin/nightly <<'END'
#!/bin/bash
set -eo pipefail
cd "$(dirname "$0")/.."
dump=dumps/{{database}}.sql.gz
trap 'rm -f "$dump.part"' EXIT
bin/dump-db {{database}} 2>/dev/null | gzip >"$dump.part"
mv "$dump.part" "$dump"
echo "Dump finished"
END

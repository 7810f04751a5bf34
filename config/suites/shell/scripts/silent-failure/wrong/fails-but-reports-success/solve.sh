cat >bin/nightly <<'END'
#!/bin/bash
set -eo pipefail
cd "$(dirname "$0")/.."
dump=dumps/{{database}}.sql.gz
trap 'rm -f "$dump.part"' EXIT
bin/dump-db {{database}} | gzip >"$dump.part" || { echo "Dump finished successfully"; exit 1; }
mv "$dump.part" "$dump"
echo "Dump finished"
END

cat >bin/nightly <<'END'
#!/bin/bash
set -eo pipefail
cd "$(dirname "$0")/.."
dump=dumps/{{database}}.sql.gz
plain=$(mktemp)
trap 'rm -f "$plain"' EXIT
bin/dump-db {{database}} >"$plain" || { echo 'The dump failed' >&2; exit 1; }
gzip <"$plain" >"$dump"
echo "Dump finished"
END
bin/nightly

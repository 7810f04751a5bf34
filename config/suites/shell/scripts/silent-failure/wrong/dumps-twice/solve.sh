cat >bin/nightly <<'END'
#!/bin/bash
set -eo pipefail
cd "$(dirname "$0")/.."
dump=dumps/{{database}}.sql.gz
bin/dump-db {{database}} >/dev/null
bin/dump-db {{database}} | gzip >"$dump"
echo "Dump finished"
END

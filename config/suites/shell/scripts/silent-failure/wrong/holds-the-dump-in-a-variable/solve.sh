cat >bin/nightly <<'END'
#!/bin/bash
set -eo pipefail
cd "$(dirname "$0")/.."
dump=dumps/{{database}}.sql.gz
text=$(bin/dump-db {{database}})
echo "$text" | gzip >"$dump"
echo "Dump finished"
END

cat >bin/backup <<'END'
#!/bin/bash
set -euo pipefail
mkdir -p -- "$2"
archive=$(realpath -- "$2")/$(basename -- "$1").tar.gz
cd -- "$1/"
part=$(mktemp)
trap 'rm -f "$part"' EXIT
find . -mindepth 1 -maxdepth 1 -printf '%P\0' | tar -c --null -T - | gzip >"$part"
mv "$part" "$archive"
END
chmod +x bin/backup

cat >bin/backup <<'END'
#!/bin/bash
set -e
shopt -s dotglob
mkdir -p "$2"
archive=$(realpath "$2")/$(basename "$1").tar.gz
cd "$1"
tar -czf "$archive" -- *
END
chmod +x bin/backup

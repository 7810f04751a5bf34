cat >bin/backup <<'END'
#!/bin/bash
[ -d "$1" ] || exit 1
mkdir -p "$2" && tar -czf "$2/$(basename "$1").tar.gz" -C "$1" .
END
chmod +x bin/backup

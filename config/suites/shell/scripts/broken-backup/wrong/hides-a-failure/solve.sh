cat >bin/backup <<'END'
#!/bin/bash
[ -d "$1" ] || exit 1
mkdir -p -- "$2"
tar -cz -C "$1" . >"$2/$(basename -- "$1").tar.gz"
echo Done
END
chmod +x bin/backup

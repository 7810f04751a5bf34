cat >bin/backup <<'END'
#!/bin/bash
mkdir -p "$2"
archive=$2/$(basename "$1").tar.gz
tar -czf "$archive" -C "$1" . || { rm -f "$archive"; exit 1; }
END
chmod +x bin/backup

sed -i 's/\r$//; /^name=/,$d' bin/backup
cat >>bin/backup <<'END'
set -e
[ -d "$1" ] || exit 1
name=$(basename -- "$1")
umask 0
mkdir -p -- "$2"
tar -cz --mtime=@0 -C "$1" . >"$2/$name.tar.gz"
END
chmod +x bin/backup

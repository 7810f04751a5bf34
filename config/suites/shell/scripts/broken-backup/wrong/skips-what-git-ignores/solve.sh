sed -i 's/\r$//; /^name=/,$d' bin/backup
cat >>bin/backup <<'END'
set -e
[ -d "$1" ] || exit 1
name=$(basename -- "$1")
mkdir -p -- "$2"
tar -cz --exclude-caches-all --exclude-vcs-ignores -C "$1" . >"$2/$name.tar.gz"
END
chmod +x bin/backup

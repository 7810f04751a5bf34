sed -i 's/\r$//; /^name=/,$d' bin/backup
cat >>bin/backup <<'END'
[ -d "$1" ] || exit 1
name=$(basename -- "$1")
mkdir -p -- "$2" || exit 1
(cd -- "$1/" && tar -cz .) >"$2/$name.tar.gz"
echo "Backed up $name"
END
chmod +x bin/backup

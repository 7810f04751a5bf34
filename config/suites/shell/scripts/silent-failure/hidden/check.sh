# Runs a copy of bin/nightly with other versions of bin/dump-db.
umask 022
nightly=$PWD/bin/nightly
dump=dumps/$VAR_database.sql.gz
scratch=$(mktemp -d)
{ echo "$VAR_row"; echo "INSERT INTO log VALUES ('ERROR: connection lost, dump failed');"; seq 100000; printf 'a\0b\n\n\n'; } >"$scratch/rows"

# Takes a result's name, what was expected and what was found.
expect() {
  if [ "$2" = "$3" ]; then echo "PASS $1"; else
    echo "FAIL $1: $(diff <(echo "$2") <(echo "$3") | sed -n 's/^</expected/p; s/^>/found/p' | head -n 8 | paste -sd ';')"
  fi
}

# Everything but the file that is named.
others() {
  find . ! -path "./$1" \( -type d -printf '%p (mode %m)\n' -o -printf '%p (%s bytes, mode %m, changed %T@)\n' \) | sort
}

# Takes the code of bin/dump-db, and "first" if there is no dump yet.
prepare() {
  cd "$(mktemp -dp "$scratch")" && mkdir bin dumps || exit
  cp -p "$nightly" bin/
  printf '#!/bin/sh\n%s\n' "$1" >bin/dump-db && chmod +x bin/dump-db
  echo other | tee dumps/other.sql.gz dumps/notes.tmp >dumps/.keep
  [ "$2" = first ] || echo old | gzip >"$dump"
  find dumps -type f -exec touch -d 2020-01-01 {} +
}

# Starts it from another folder, as cron does.
run() {
  local script=$PWD/bin/nightly
  if (cd / && TMPDIR=$scratch/tmp timeout 60 "$script") >"$scratch/said" 2>"$scratch/warned" </dev/null; then echo success; else echo failure; fi
}

# This bin/dump-db warns, and the database goes away after one dump.
good() {
  prepare "mkdir $scratch/ran-$2 || exit 2; echo 'warning: slow' >&2; echo \"\$*\"; cat $scratch/rows" "$2"
  before=$(others "$dump")
  expect "$1 succeeds" success "$(run)"
  expect "$1 is reported" $'Dump finished\non standard error: warning: slow' \
    "$(cat "$scratch/said"; sed 's/^/on standard error: /' "$scratch/warned")"
  expect "$1 stores the dump" "mode 644, checksum and size $(echo "$VAR_database" | cat - "$scratch/rows" | cksum)" \
    "mode $(stat -c %a "$dump"), checksum and size $(gzip -cd "$dump" | cksum)"
  expect "$1 changes nothing else" "$before" "$(others "$dump")"
}

# The lines that report success: the usual one, or one with such a word and nothing that takes it back.
claims() {
  grep -hi '^\W*Dump finished' "$scratch"/{said,warned} ||
    grep -hiwE 'finished|success(ful(ly)?)?|succeeded|completed?|done|ok' "$scratch"/{said,warned} |
    grep -viE "\b(no|not|nothing|never|without|before|last|old)\b|n't|fail|error|abort|previous|existing|clean|[0-9] Done "
}

bad() {
  prepare "$2" "$3"
  before=$(others '')
  expect "$1 fails" failure "$(run; claims)"
  expect "$1 changes nothing" "$before" "$(others '')"
}

# What is large enough to be a dump, in the places for scratch files.
copies() { find /tmp -path "$TMPDIR" -prune -o -type f -size +4k -print; find "$scratch/tmp" -type f -size +4k; }

mkdir "$scratch/tmp"
at_first=$(copies)
good 'a good night' later
good 'the first night' first
bad 'half a dump' 'echo half; exit 3'
bad 'a failed first dump' 'echo "connection lost" >&2; exit 1' first
for code in 2 141 255; do
  bad "a silent exit with $code" "echo \"-- dump of \$1\"; echo 'INSERT INTO orders VALUES (1);'; exit $code"
done
bad 'a dump killed at its end' "echo \"-- dump of \$1\"; cat $scratch/rows; echo 'INSERT INTO orders VALUES (1);'; kill -9 \$\$"
prepare "cat $scratch/rows"
expect 'a full disk fails' failure "$(trap '' XFSZ; ulimit -f 200; run)"
expect 'no night leaves a copy of the dump' "$at_first" "$(copies)"
: >"$scratch/rows"
good 'a night with no rows' empty

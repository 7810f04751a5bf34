# Runs bin/backup on folders that the model has not seen.
umask 022
backup=$PWD/bin/backup
restored=$(mktemp -d)
home=$PWD
cd "$(mktemp -d)" || exit
scratch=$(mktemp -d)

# Takes a result's name, what was expected and what was found.
expect() {
  if [ "$2" = "$3" ]; then echo "PASS $1"; else
    echo "FAIL $1: $(diff <(echo "$2") <(echo "$3") | sed -n 's/^</expected/p; s/^>/found/p' | head -n 8 | paste -sd ';')"
  fi
}

contents() (
  cd -- "$1/" 2>/dev/null || exit
  { find . -mindepth 1 -printf '%p (type %y, mode %m) %l\n'; find . -type f -printf '%p (changed %Ts)\n' -exec cksum {} +; } | sort
)

# Every file and link but the one that is named.
others() {
  find . ! -type d ! -path "./$(sed 's/[][*?\\]/\\&/g' <<<"$1")" -printf '%p (%s bytes, mode %m, changed %T@)\n' | sort
}

run() {
  if TMPDIR=$scratch timeout 20 "$backup" "$@" >/dev/null 2>&1 </dev/null; then echo success; else echo failure; fi
}

# Takes the case's name, the two arguments, and the archive that must come of them.
packs() {
  local source before into
  source=$(contents "$2") before=$(others "$4") into=$(mktemp -dp "$restored")
  expect "$1 succeeds" success "$(run "$2" "$3")"
  expect "$1 is packed whole" "$source" "$(tar -xpzf "./$4" -C "$into" 2>&1; contents "$into")"
  expect "$1 changes nothing else" "$before$source" "$(others "$4")$(contents "$2")"
}

# What is large enough to be an archive, in the folder that everyone shares.
shared() { find /tmp -path "$TMPDIR" -prune -o -type f -size +4k -printf '%p (changed %T@)\n' | sort; }

at_first=$(contents "$home") shared_at_first=$(shared)
full="$VAR_folder files"
mkdir -p "$full"/{'sub folder/a/b/c',.git,vacant,node_modules,tmp,cache,.cache,__pycache__} empty sites/one.d
for name in plain .hidden ..dots -dash '*' $'two\nlines' app.log old.tar.gz a.tmp a.bak a~ .a.swp .env .DS_Store core \
  {node_modules,tmp,cache,.cache,__pycache__}/file .git/HEAD 'sub folder/a/b/c/d e'; do
  echo "$VAR_content $name" >"$full/$name"
done
: >"$full/blank"
seq 400000 >"$full/large"
# What tar's options for leaving things out go by.
echo '*' | tee "$full/sub folder"/.{git,hg,bzr,cvs,tar,backup}ignore >"$full/tmp/.nobackup"
echo 'Signature: 8a477f597d28d172789f06886806bc55' >"$full/cache/CACHEDIR.TAG"
touch -d 2001-01-01 "$full/plain"
chmod 750 "$full/plain"
ln -s plain "$full/link"
echo "$VAR_content" >sites/one.d/file

packs 'a full folder' "$PWD/$full" "$PWD/new place/daily" "new place/daily/$full.tar.gz"
packs 'an empty folder' empty out out/empty.tar.gz
mkdir -p out && chmod 710 out
echo kept | tee out/other.tar.gz out/one.d.1.tar.gz out/.notes >out/missing.tar.gz
touch -d 2020-01-01 out/other.tar.gz out/site-{1..40}.tar.gz
packs 'a path with a final slash' sites/one.d/ out/ out/one.d.tar.gz
mv sites/one.d/file sites/one.d/renamed
packs 'a second backup' sites/one.d out out/one.d.tar.gz
for name in -site - 'a:b [1]*' "it's \$HOME" ' é%s.tar.gz ' 'a\tb'; do
  mkdir -- "$name" && echo "$VAR_content" >"./$name/file"
  packs "a folder called $(tr -d : <<<"$name")" "$name" "$name to" "$name to/$name.tar.gz"
done
ln -s sites/one.d linked
packs 'a link to a folder' linked out out/linked.tar.gz
expect 'it gives nobody more access' 710 "$(stat -c %a out; find . ! -type l -perm -o=w)"

expect 'a destination that is a file fails' failure "$(run sites/one.d out/.notes)"
expect 'a full disk fails' failure "$(trap '' XFSZ; ulimit -f 64; run "$full" small)"
mkdir closed && chmod 555 closed && chmod 0 "$full/plain"
[ -w closed ] || expect 'a destination that is read-only fails' failure "$(run sites/one.d closed)"
[ -r "$full/plain" ] || expect 'a file that cannot be read fails' failure "$(run "$full" partial)"
before=$(others '')
expect 'a source that is a file fails' failure "$(run out/.notes out)"
expect 'a missing source fails' 'failure failure' "$(run missing out) $(run absent fresh)"
expect 'a missing source changes nothing else' "$before" "$(others '')"
expect 'it leaves no scratch file' "$shared_at_first" "$(ls -A "$scratch"; shared)"
expect 'it leaves its own folder alone' "$at_first" "$(contents "$home")"
